package dev.forager.table.hive;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test class one warehouse. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class WarehouseTest {
  public TestWarehouse warehouse;
  public Commits commits;

  TestWarehouse open(Path folder) throws IOException {
    return new TestWarehouse(folder);
  }

  @BeforeAll
  void openWarehouse(@TempDir Path folder) throws IOException {
    warehouse = open(folder);
    commits = warehouse.commits;
  }

  @AfterAll
  void closeWarehouse() {
    warehouse.close();
  }
}

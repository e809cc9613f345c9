package dev.forager.catalog.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.CatalogContract;
import dev.forager.catalog.embedded.EmbeddedMetastoreTest;
import dev.forager.plan.Settings;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The contract in memory, over a real warehouse that must stay empty. */
class PreviewCatalogTest extends CatalogContract {
  private Path warehouse;
  private Catalog stored;

  @BeforeAll
  void open(@TempDir Path folder) {
    warehouse = folder;
    stored = EmbeddedMetastoreTest.open(warehouse);
    catalog = SessionCatalog.preview(() -> stored, Settings.NONE);
  }

  @AfterEach
  void nothingWasStored() {
    assertThat(stored.tableNames("default")).isEmpty();
    assertThat(warehouse.toFile().list()).containsExactly(".metastore");
  }

  @AfterAll
  void close() {
    catalog.close();
    stored.close();
  }
}

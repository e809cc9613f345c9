package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.SampleTables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.plan.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One real warehouse for a class of tests, with a database and a folder for each test. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WarehouseTestBase {
  Catalog stored;
  DdlSession session;
  String database;
  Path scratch;
  private int tests;

  @BeforeAll
  void openWarehouse(@TempDir Path warehouse) {
    stored = Catalogs.open(new CatalogAddress.Embedded(warehouse.toString()), Settings.NONE);
  }

  @BeforeEach
  void startSession(@TempDir Path folder) {
    scratch = folder;
    tests++;
    database = "db" + tests;
    session = new DdlSession(new SessionCatalog(() -> stored, Settings.NONE), database, scratch);
    run("CREATE DATABASE " + database);
  }

  @AfterEach
  void endSession() {
    session.close();
  }

  @AfterAll
  void closeWarehouse() {
    stored.close();
  }

  List<String> run(String script) {
    return session.run(script);
  }

  Path folderOf(String table) {
    return SampleTables.folder(session.table(table));
  }

  static Path write(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "1\n");
  }

  /** The files that Hive would read, by their paths below the folder. */
  static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> folder.relativize(path).toString())
          .filter(path -> !path.matches("(.*/)?[_.].*"))
          .sorted()
          .toList();
    }
  }
}

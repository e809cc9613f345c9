package dev.forager.catalog.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.embedded.WaitingTest.Impatience;
import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes on one embedded warehouse. */
class SharedWarehouseIT {
  @TempDir Path folder;

  /** Opens a database without the warehouse's lock, as Hive does, until standard input ends. */
  public static void main(String[] arguments) throws IOException, SQLException {
    System.out.println(new DerbyDatabase(Path.of(arguments[0])).tryBoot());
    System.in.readAllBytes();
  }

  @Test
  void allGetOnAndLoseNothingWhileOthersAreKilled() throws IOException {
    List<String> stored = new ArrayList<>();
    try (TableMaker survivor = new TableMaker(folder, "s")) {
      for (int round = 0; round < 3; round++) {
        try (TableMaker holder = new TableMaker(folder, "h" + round + "_");
            TableMaker waiter = new TableMaker(folder, "w" + round + "_")) {
          stored.addAll(waiter.awaitProgress());
          stored.addAll(holder.awaitProgress());
          stored.addAll(waiter.kill());
          stored.addAll(holder.kill());
        }
        stored.addAll(survivor.awaitProgress());
      }
    }
    try (Catalog catalog = EmbeddedMetastoreTest.open(folder.resolve("warehouse"))) {
      assertThat(catalog.tableNames("default")).containsAll(stored);
    }
  }

  @Test
  void aServerAndItsClientsShareTheWarehouseWithAJob() throws IOException {
    Site site = new Site(folder);
    try (MetastoreServer server = MetastoreServer.start(site.warehouse(), null, 0);
        TableMaker job = new TableMaker(folder, "t")) {
      List<String> stored = job.awaitProgress();
      Site.Result result =
          site.command(
              "--metastore",
              "thrift://127.0.0.1:" + server.port(),
              "-e",
              "CREATE TABLE served STORED AS ORC AS SELECT 7 n; SELECT n FROM served; SHOW TABLES");
      assertThat(result.rows()).as(result.err()).startsWith("7", "served").containsAll(stored);
      assertThat(job.awaitProgress()).isNotEmpty();
    }
  }

  @Test
  void waitsForAProgramThatOpensTheDatabaseItself() throws IOException {
    Path warehouse = folder.resolve("warehouse");
    EmbeddedMetastoreTest.open(warehouse).close();
    Process hive =
        TableMaker.start(
            folder, SharedWarehouseIT.class, WarehouseFolder.database(warehouse).toString());
    try {
      assertThat(hive.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("true");
      Impatience listener = Impatience.listen();
      try (Catalog catalog = EmbeddedMetastoreTest.open(warehouse)) {
        assertThatThrownBy(catalog::databaseNames).hasMessageContaining("Stopped waiting");
        assertThat(listener.notes()).singleElement().asString().contains("Hive or Spark");

        hive.destroyForcibly().onExit().join();
        assertThat(catalog.databaseNames()).containsExactly("default");
      }
    } finally {
      WarehouseWaits.reportTo(null);
      hive.destroyForcibly();
    }
  }
}

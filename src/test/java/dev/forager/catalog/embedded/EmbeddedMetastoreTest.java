package dev.forager.catalog.embedded;

import static dev.forager.catalog.CatalogContract.named;
import static dev.forager.catalog.SampleTables.createIn;
import static dev.forager.catalog.SampleTables.folder;
import static dev.forager.catalog.SampleTables.owned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.SampleTables;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class EmbeddedMetastoreTest {
  @TempDir Path scratch;

  public static Catalog open(Path warehouse) {
    return Catalogs.open(CatalogAddress.of(warehouse, null, Settings.NONE), Settings.NONE);
  }

  @Test
  void takesAnyFolderNameAsAPathAndIgnoresAClustersMetastoreSettings() throws IOException {
    Path warehouse = scratch.resolve("my 仓库;create=false;%41#x");
    Settings cluster =
        new Settings(
            Map.of(
                "hive.metastore.warehouse.external.dir", scratch + "/elsewhere",
                "hive.metastore.event.listeners", "com.example.Missing",
                "javax.jdo.option.ConnectionDriverName", "com.example.Driver"));
    try (Catalog catalog = Catalogs.open(CatalogAddress.of(warehouse, null, cluster), cluster)) {
      assertThat(folder(createIn(catalog, owned(named("t"))))).isEqualTo(warehouse.resolve("t"));
    }
    assertThat(scratch.toFile().list()).containsExactly(warehouse.getFileName().toString());
    assertThat(warehouse.toFile().list()).containsExactlyInAnyOrder(".metastore", "t");
  }

  @Test
  void sharesOneWarehouseAmongCatalogsAndThreadsButRefusesASecond() {
    Catalog first = open(scratch.resolve("a"));
    try (Catalog second = CompletableFuture.supplyAsync(() -> open(scratch.resolve("a"))).join()) {
      CompletableFuture.runAsync(() -> first.createTable(owned(named("t")))).join();
      first.close();
      first.close();
      assertThatThrownBy(first::databaseNames).hasMessageContaining("closed");

      Thread.currentThread().interrupt();
      assertThat(second.tableNames("default")).containsExactly("t");
      assertThat(Thread.interrupted()).isTrue();

      assertThatThrownBy(() -> open(scratch.resolve("b"))).hasMessageContaining("one at a time");
    }
  }

  @Test
  void aCopyLeavesTheOriginalsFilesAlone() throws IOException {
    Path original = scratch.resolve("w");
    Path copy = scratch.resolve("copy");
    TableName name = new TableName("logs", "t");
    Table outside = owned(named("outside"));
    outside.getSd().setLocation("file:" + scratch.resolve("w2/outside"));
    try (Catalog catalog = open(original)) {
      catalog.createDatabase(new Database("logs", null, null, null));
      Table table = createIn(catalog, owned(name, "k"));
      catalog.addPartitions(name, List.of(Tables.newPartition(table, List.of("1"))));
      catalog.createTable(outside);
    }
    Files.createFile(original.resolve("logs.db/t/k=1/rows"));
    FileUtils.copyDirectory(original.toFile(), copy.toFile());

    try (Catalog catalog = open(copy)) {
      assertThat(SampleTables.source(catalog, Tables.require(catalog, name)).parts())
          .extracting(part -> part.descriptor().location())
          .containsExactly("file:" + copy.resolve("logs.db/t/k=1"));
      assertThat(folder(Tables.require(catalog, named("outside")))).isEqualTo(folder(outside));
      assertThat(folder(createIn(catalog, owned(new TableName("logs", "u")))))
          .isEqualTo(copy.resolve("logs.db/u"));
      catalog.dropTable(name);
    }
    assertThat(original.resolve("logs.db/t/k=1/rows")).exists();
    assertThat(copy.resolve("logs.db/t")).doesNotExist();
  }

  @Test
  void startsOverAfterAKillDuringCreation() throws IOException {
    Files.createDirectories(scratch.resolve(".metastore/db/seg0"));
    Files.createFile(scratch.resolve(".metastore/unfinished"));
    Files.writeString(scratch.resolve(".metastore/db/service.properties"), "cut sho");
    try (Catalog catalog = open(scratch)) {
      assertThat(catalog.databaseNames()).containsExactly("default");
    }
  }

  @Test
  void namesAWarehouseThatCannotBeOpenedAndStaysUsable() throws IOException {
    Path file = Files.createFile(scratch.resolve("file"));
    assertThatThrownBy(() -> open(file)).hasMessageContainingAll(file.toString(), "a folder");
    assertThatThrownBy(() -> open(scratch.resolve("a:b"))).hasMessageContaining("no colon");

    Path damaged = scratch.resolve("damaged");
    Files.createDirectories(damaged.resolve(".metastore/db"));
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> open(damaged))
          .isInstanceOf(ForagerException.class)
          .hasMessageContainingAll("Cannot open the warehouse " + damaged, "not found");
    }
  }
}

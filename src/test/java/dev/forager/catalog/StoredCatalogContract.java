package dev.forager.catalog;

import static dev.forager.catalog.SampleTables.create;
import static dev.forager.catalog.SampleTables.folder;
import static dev.forager.catalog.SampleTables.owned;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

/** What a catalog in a real metastore does to files, besides the rest of the contract. */
abstract class StoredCatalogContract extends CatalogContract {
  @Test
  void dropsTheFilesOfOnlyATableThatOwnsThem() throws IOException {
    Table external = owned(named("lent"));
    external.getParameters().remove(Tables.PURGE);
    Path lent = Files.createFile(folder(create(catalog, external)).resolve("f"));
    Path own = Files.createFile(folder(create(catalog, owned(named("own")))).resolve("f"));

    catalog.dropTable(named("lent"));
    catalog.dropTable(named("own"));

    assertThat(lent).exists();
    assertThat(own.getParent()).doesNotExist();
  }

  @Test
  void leavesADroppedPartitionsFiles() throws IOException {
    Table table = create(catalog, owned(named("days"), "day"));
    catalog.addPartitions(named("days"), List.of(Tables.newPartition(table, List.of("1"))));
    Path file = Files.createFile(folder(table).resolve("day=1/f"));

    catalog.dropPartition(named("days"), List.of("1"));

    assertThat(catalog.partitionNames(named("days"))).isEmpty();
    assertThat(file).exists();
  }
}

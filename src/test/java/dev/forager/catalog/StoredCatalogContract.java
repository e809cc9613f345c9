package dev.forager.catalog;

import static dev.forager.catalog.SampleTables.createIn;
import static dev.forager.catalog.SampleTables.folder;
import static dev.forager.catalog.SampleTables.owned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

/** What a catalog in a real metastore does to files, besides the rest of the contract. */
abstract class StoredCatalogContract extends CatalogContract {
  @Test
  void dropsTheFilesOfOnlyATableThatOwnsThem() throws IOException {
    Table external = owned(named("lent"));
    external.getParameters().remove(Tables.PURGE);
    Path lent = Files.createFile(folder(createIn(catalog, external)).resolve("f"));
    Path own = Files.createFile(folder(createIn(catalog, owned(named("own")))).resolve("f"));

    catalog.dropTable(named("lent"));
    catalog.dropTable(named("own"));

    assertThat(lent).exists();
    assertThat(own.getParent()).doesNotExist();
  }

  @Test
  void namesATextThatIsTooLong() {
    Table commented = owned(named("wordy"));
    commented.getSd().getCols().get(1).setComment("x".repeat(257));
    assertThatThrownBy(() -> catalog.createTable(commented))
        .hasMessageContainingAll("default.wordy", "comment of the column a has 257", "at most 256");
    assertThatThrownBy(() -> catalog.createTable(owned(named("wordy"), "k".repeat(129))))
        .hasMessageContainingAll("name of the partition key kkk", "at most 128");

    Table table = createIn(catalog, owned(named("wordy"), "k"));
    Partition partition = Tables.newPartition(table, List.of("1"));
    partition.getSd().getSerdeInfo().putToParameters("p".repeat(300), "1");
    assertThatThrownBy(() -> catalog.addPartitions(named("wordy"), List.of(partition)))
        .hasMessageContainingAll("name of the property ppp", "at most 256");
    table.putToParameters("note", "x".repeat(40_000));
    assertThatThrownBy(() -> catalog.alterTable(table))
        .hasMessageContainingAll("value of the property note", "at most 32672");
    assertThatThrownBy(
            () -> catalog.createDatabase(new Database("wordy", "x".repeat(4001), null, null)))
        .hasMessageContainingAll("database wordy", "its comment", "at most 4000");
  }

  @Test
  void leavesADroppedPartitionsFiles() throws IOException {
    Table table = createIn(catalog, owned(named("days"), "day"));
    catalog.addPartitions(named("days"), List.of(Tables.newPartition(table, List.of("1"))));
    Path file = Files.createFile(folder(table).resolve("day=1/f"));

    catalog.dropPartition(named("days"), List.of("1"));

    assertThat(catalog.partitionNames(named("days"))).isEmpty();
    assertThat(file).exists();
  }
}

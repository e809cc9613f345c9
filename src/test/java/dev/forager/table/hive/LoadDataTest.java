package dev.forager.table.hive;

import static dev.forager.table.hive.LoadDataRunner.Transfer.COPY;
import static dev.forager.table.hive.LoadDataRunner.Transfer.MOVE;
import static dev.forager.table.hive.TestWarehouse.in;
import static dev.forager.table.hive.TestWarehouse.into;
import static dev.forager.table.hive.TestWarehouse.over;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.SampleTables;
import dev.forager.plan.Target;
import dev.forager.storage.Storage;
import dev.forager.table.LoadIds;
import dev.forager.table.hive.LoadDataRunner.Transfer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoadDataTest extends WarehouseTest {
  private Path input;

  @BeforeEach
  void newInput() {
    input = warehouse.newFolder();
  }

  @Test
  void aCopyKeepsItsInputAndAClashKeepsTheCodecsExtension() {
    Table table = warehouse.create("k");
    file("z.log.gz", "1");
    file("plain", "2");
    for (int i = 0; i < 3; i++) {
      load(into(table, "a"), input, COPY);
    }
    assertThat(warehouse.names(input)).hasSize(2);
    assertThat(warehouse.names(in(table, "k=a")))
        .containsExactlyInAnyOrder(
            "z.log.gz",
            "z.log_copy_1.gz",
            "z.log_copy_2.gz",
            "plain",
            "plain_copy_1",
            "plain_copy_2");
    assertThat(warehouse.parameters(table, "k=a"))
        .containsEntry("numFiles", "6")
        .doesNotContainKeys("numRows", "COLUMN_STATS_ACCURATE");
  }

  @Test
  void aMoveTakesAFoldersFinishedVisibleFilesAndItsRetryDoesNothing() {
    Table table = warehouse.create();
    file("a.log", "1");
    file("sub/a.log", "2");
    file("_SUCCESS", "no");
    Path unfinished = file("b.log.tmp", "no");
    LoadDataRunner load = new LoadDataRunner("id", into(table), input.toString(), MOVE);
    LoadedFiles loaded = commits.loadData(load);
    assertThat(loaded.files()).hasSize(2);
    assertThat(loaded.unfinished()).containsExactly(unfinished.toString());
    assertThat(commits.loadData(load).committed()).isEqualTo(loaded.committed());
    assertThat(warehouse.rows(table)).containsExactly("1", "2");
    assertThat(warehouse.names(input)).containsExactly("_SUCCESS", "b.log.tmp", "sub");
  }

  @ParameterizedTest
  @EnumSource
  void anOverwriteFromAGlobKeepsTheName(Transfer transfer) {
    Table table = warehouse.create("k");
    warehouse.write(in(table, "k=a/a b.log"), "old\n");
    warehouse.write(in(table, "k=a/other"), "old\n");
    file("a b.log", "new");
    file("b.txt", "no");
    load(over(table, "a"), new Path(input, "*.log"), transfer);
    assertThat(warehouse.names(in(table, "k=a"))).containsExactly("a b.log");
    assertThat(warehouse.rows(table)).containsExactly("a/new");
  }

  @ParameterizedTest
  @EnumSource
  void aFileThatIsInThePartitionAlreadyIsRefusedAndKept(Transfer transfer) {
    Table table = warehouse.create("k");
    load(into(table, "a"), file("a.log", "1"), MOVE);
    assertThatThrownBy(() -> load(over(table, "a"), in(table, "k=a/a.log"), transfer))
        .hasMessageContaining("already in the folder");
    assertThatThrownBy(() -> load(over(table, "a"), TestWarehouse.folder(table), transfer))
        .hasMessageContaining("already in the folder");
    assertThat(warehouse.rows(table)).containsExactly("a/1");
  }

  @Test
  void inputThatNamesNothingToLoadIsRefusedWithTheReason() {
    Table table = warehouse.create("k");
    Target target = over(table, "a");
    assertThatThrownBy(() -> load(target, input, MOVE)).hasMessageContaining("no file matches");
    assertThatThrownBy(() -> load(target, file("_b", "1"), MOVE)).hasMessageContaining("hidden");
    assertThatThrownBy(() -> load(target, file("c.tmp", "1"), MOVE))
        .hasMessageContaining("still being written");
    assertThatThrownBy(() -> load(over(table), file("d", "1"), MOVE))
        .hasMessageContaining("partition column k");
    assertThat(warehouse.names(input)).hasSize(3);
    assertThat(warehouse.names(TestWarehouse.folder(table))).isEmpty();
  }

  @Test
  void aFileOfTheWrongFormatIsRefused() throws IOException {
    Table text = warehouse.create();
    Table definition = warehouse.definition();
    definition.getSd().setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
    Table orc = SampleTables.createIn(warehouse.catalog, definition);
    Path orcFile = new Path(input, "real");
    OrcFile.createWriter(
            orcFile,
            OrcFile.writerOptions(warehouse.configuration)
                .setSchema(TypeDescription.fromString("struct<n:int>")))
        .close();
    Path gzip = new Path(input, "packed");
    try (OutputStream out = new GZIPOutputStream(warehouse.files(gzip).create(gzip))) {
      out.write('1');
    }
    Path orchard = file("fruit", "ORCHARD");

    assertThatThrownBy(() -> load(into(orc), orchard, MOVE))
        .hasMessageContaining("holds ORC files");
    assertThatThrownBy(() -> load(into(text), orcFile, MOVE)).hasMessageContaining("this is ORC");
    assertThatThrownBy(() -> load(into(text), gzip, MOVE)).hasMessageContaining("ends in .gz");
    load(into(orc), orcFile, MOVE);
    load(into(text), orchard, MOVE);
    assertThat(warehouse.names(input)).containsExactly("packed");
  }

  private Path file(String name, String line) {
    return warehouse.write(Storage.child(input, name), line + "\n");
  }

  private void load(Target target, Path path, Transfer transfer) {
    commits.loadData(new LoadDataRunner(LoadIds.next(), target, path.toString(), transfer));
  }
}

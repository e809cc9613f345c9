package dev.forager.table.hive.replay;

import static dev.forager.table.hive.TestWarehouse.in;
import static dev.forager.table.hive.TestWarehouse.into;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.table.Checkpoint;
import dev.forager.table.Staging;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.DiskCalls;
import dev.forager.table.hive.FirstFormat;
import dev.forager.table.hive.Overtaking;
import dev.forager.table.hive.Request;
import dev.forager.table.hive.TestWarehouse;
import dev.forager.table.hive.WarehouseTest;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.StagingArea;
import dev.forager.table.hive.journal.VersionedJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Moving a journal that commit be7a7ba wrote, with kills and rivals. */
public class MigrationTest extends WarehouseTest {
  private java.nio.file.Path released;
  private JournalEntry newest;
  private String key;
  private String ledger;

  @BeforeAll
  void unpack(@TempDir java.nio.file.Path folder) throws IOException {
    FirstFormat.unpack(folder);
    released = folder.resolve("warehouse/followed");
    Path own = new Path("file:" + released, "_forager");
    newest =
        VersionedJson.read(
                new HadoopDisk(warehouse.configuration),
                new Path(own, "journal/000000000000000002.json"),
                JournalEntry.class)
            .orElseThrow();
    key = newest.checkpoints().keySet().iterator().next();
    ledger = warehouse.text(new Path(own, "checkpoints/" + newest.checkpoints().get(key)));
  }

  @Test
  void readingChangesNothing() {
    Table table = released();
    Commits reader =
        warehouse.commits(
            TestWarehouse.LIVE,
            call -> {
              assertThat(call.changesSomething()).as(call.toString()).isFalse();
              return call.real().run();
            });
    reader.settle(table);
    checkRemembers(reader, table);
  }

  @Test
  void aKillAfterAnyStepLosesNothing() {
    for (int steps = 1; ; steps++) {
      Table table = released();
      int[] left = {steps};
      try {
        warehouse
            .commits(
                TestWarehouse.DEAD,
                call -> {
                  if (changesDisk(call) && left[0]-- <= 0) {
                    throw new DiskCalls.Killed();
                  }
                  return call.real().run();
                })
            .recover(table);
        assertThat(steps).isGreaterThan(10);
        return;
      } catch (DiskCalls.Killed e) {
        checkRemembers(commits, table);
        if (warehouse.names(in(table, "_forager/journal")).size() < 4) {
          assertThat(warehouse.names(in(table, "_forager/staging"))).contains(StagingArea.FENCE);
        }
        advance(table);
        checkMigrated(table);
      }
    }
  }

  @Test
  void aRivalMayMigrateAndLoadAtAnyStep() {
    Overtaking.atEachCall(
        call -> changesDisk(call) || call.name().equals("read"),
        stall -> {
          Table table = released();
          warehouse.commits(TestWarehouse.LIVE, stall.by(() -> advance(table))).recover(table);
          if (stall.happened()) {
            checkMigrated(table);
          }
        });
  }

  @Test
  void aReaderIsNotMisledByAMigrationAtAnyStep() {
    Overtaking.atEachCall(
        call -> true,
        stall -> {
          Table table = released();
          checkRemembers(
              warehouse.commits(TestWarehouse.LIVE, stall.by(() -> commits.recover(table))), table);
        });
  }

  /** Commit be7a7ba reads each lease before it loads, and refuses a format above 1 by name. */
  @Test
  void everyLoadedTableIsFencedAndAnOldLoadThatIsRunningLosesItsLease() {
    Table table = released();
    warehouse.write(in(table, "_forager/staging/old.lease"), "{\"format\":1,");
    warehouse.write(in(table, "_forager/staging/old/part-0"), "1\n");
    advance(table);
    checkMigrated(table);

    Table fresh = warehouse.create();
    warehouse.load(into(fresh), "1");
    assertThat(warehouse.text(in(fresh, "_forager/staging/" + StagingArea.FENCE)))
        .startsWith("{\"format\":2");
  }

  @Test
  void aCopyThatLeftTheJournalOutIsNotTakenForANewTable() throws IOException {
    Table table = warehouse.create();
    warehouse.load(into(table), "1");
    warehouse.files(warehouse.root).delete(in(table, ".forager"), true);
    assertThatThrownBy(() -> warehouse.load(into(table), "1"))
        .hasMessageContaining("to begin anew");
    warehouse.files(warehouse.root).delete(in(table, "_forager"), true);
    warehouse.load(into(table), "2");
  }

  /** Temporary, because nothing here is about the metastore. */
  private Table released() {
    Table table = warehouse.definition();
    table.setTemporary(true);
    try (Stream<java.nio.file.Path> files = Files.walk(released)) {
      for (java.nio.file.Path file : files.filter(Files::isRegularFile).toList()) {
        warehouse.write(in(table, released.relativize(file).toString()), Files.readString(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }

  private void checkRemembers(Commits through, Table table) {
    assertThat(through.checkpoint(into(table), key)).contains(ledger);
    assertThat(through.committed(into(table), newest.loadId())).isPresent();
  }

  private void advance(Table table) {
    try (Staging staging = commits.stage(into(table), "next")) {
      commits.commit(
          Request.changed(
              warehouse.request(staging, into(table), "next", "60"),
              parts -> parts.checkpoints = List.of(new Checkpoint(key, ledger, "next"))));
    }
  }

  private void checkMigrated(Table table) {
    assertThat(commits.checkpoint(into(table), key)).contains("next");
    assertThat(commits.committed(into(table), newest.loadId())).isPresent();
    assertThat(warehouse.lines(TestWarehouse.folder(table))).hasSize(51);
    assertThat(warehouse.names(in(table, "_forager"))).containsExactly("staging");
    assertThat(warehouse.names(in(table, "_forager/staging"))).containsExactly(StagingArea.FENCE);
  }

  private static boolean changesDisk(DiskCalls.Call call) {
    return call.changesSomething() && call.type() == Disk.class;
  }
}

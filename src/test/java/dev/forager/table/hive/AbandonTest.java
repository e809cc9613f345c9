package dev.forager.table.hive;

import static dev.forager.table.hive.TestWarehouse.into;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.table.Checkpoint;
import dev.forager.table.Staging;
import dev.forager.table.hive.Scenario.Prepared;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Giving up a load after its commit point. */
class AbandonTest extends WarehouseTest {
  /** Those up to the receipt. Files go to the trash only after it, when the load has landed. */
  private static final Predicate<DiskCalls.Call> STEPS =
      call ->
          call.name().matches("publish|move|replace|.*Partitions")
              && !call.arguments().contains("/.Trash/");

  @ParameterizedTest
  @EnumSource(names = {"APPEND", "FAR_PARTITION", "LOAD_DATA", "LOAD_DATA_LOCAL"})
  void aLoadIsUndoneFromWhereverItStoppedAndCanBeMadeAgain(Scenario scenario) {
    for (int steps = 0; ; steps++) {
      Prepared load = scenario.prepare(warehouse);
      if (!isKilled(steps, load.statement())) {
        assertThat(steps).isGreaterThan(3);
        return;
      }
      commits.abandon(load.table());
      assertThat(load.state(warehouse)).as("after %d steps", steps).isEqualTo(load.before());
      load.statement().accept(commits);
      assertThat(load.state(warehouse)).isEqualTo(load.after());
    }
  }

  @Test
  void anAbandonThatIsKilledIsRunAgain() {
    for (int steps = 0; ; steps++) {
      Prepared load = Scenario.LOAD_DATA.prepare(warehouse);
      stick(load.statement());
      if (!isKilled(steps, through -> through.abandon(load.table()))) {
        assertThat(steps).isGreaterThan(3);
        return;
      }
      assertThatThrownBy(() -> commits.settle(load.table()))
          .hasMessageContaining("has begun to undo");
      commits.abandon(load.table());
      assertThat(load.state(warehouse)).isEqualTo(load.before());
    }
  }

  @Test
  void aLoadThatIsAbandonedWhileItRunsEndsAllOldOrAllNew() {
    Overtaking.atEachCall(
        STEPS.or(call -> call.name().equals("delete") && call.arguments().endsWith("/old]")),
        stall -> {
          Prepared load = Scenario.OVERWRITE.prepare(warehouse);
          try {
            load.statement()
                .accept(
                    warehouse.commits(
                        TestWarehouse.LIVE, stall.by(() -> commits.abandon(load.table()))));
            assertThat(load.state(warehouse)).as("%s", stall).isEqualTo(load.after());
          } catch (ForagerException e) {
            assertThat(load.state(warehouse)).as("%s: %s", stall, e).isEqualTo(load.before());
          }
        });
  }

  @Test
  void theCheckpointGoesBackToWhatItWasBefore() {
    Table table = warehouse.create("k");
    advance(commits, table, null, "first", "a/1");
    for (int i = 0; i < 5; i++) {
      stick(through -> advance(through, table, "first", "second", "a/2", "b/3"));
      commits.abandon(table);
    }
    assertThat(warehouse.catalog.partitionNames(Tables.name(table))).containsExactly("k=a");
    assertThat(commits.checkpoint(into(table), "ledger")).contains("first");
    advance(commits, table, "first", "second", "a/2", "b/3");
    assertThat(warehouse.rows(table)).containsExactly("a/1", "a/2", "b/3");
  }

  @Test
  void theTableThatTheLoadCreatedGoesWithIt() {
    Prepared create = Scenario.CREATE_TABLE_AS.prepare(warehouse);
    stick(create.statement());
    commits.abandon(warehouse.current(create.table()));
    assertThat(warehouse.catalog.table(Tables.name(create.table()))).isEmpty();
  }

  /** Format 1 deleted the old files early, and could be killed halfway through that. */
  @Test
  void theNewRowsStayIfSomeOfTheOldFilesAreGone() throws IOException {
    Prepared load = Scenario.OVERWRITE.prepare(warehouse);
    stick(load.statement());
    deleteAnOldFile(load.table());

    assertThat(commits.abandon(load.table())).anyMatch(line -> line.startsWith("Kept the load's"));
    assertThat(warehouse.rows(load.table())).containsExactly("a/3");
  }

  @Test
  void anOldFileThatCannotComeBackIsNamed() throws IOException {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/1");
    warehouse.load(into(table), "a/1");
    stick(through -> through.truncate(table, "emptying"));
    deleteAnOldFile(table);

    assertThat(commits.abandon(table)).anyMatch(line -> line.startsWith("Could not put back"));
    assertThat(warehouse.rows(table)).containsExactly("a/1");
  }

  private void deleteAnOldFile(Table table) throws IOException {
    Path folder = new Path(table.getSd().getLocation());
    FileSystem files = folder.getFileSystem(warehouse.configuration);
    FileStatus[] old = files.globStatus(new Path(folder, ".forager/staging/*/*/old/*"));
    assertThat(old).hasSize(2);
    files.delete(old[0].getPath(), false);
  }

  /** Runs a statement that does everything but write its receipt. */
  private void stick(Consumer<Commits> statement) {
    Commits stuck =
        warehouse.commits(
            TestWarehouse.LIVE,
            call -> {
              if (call.name().equals("publish") && call.arguments().contains("/loads/")) {
                throw call.failure("it broke");
              }
              return call.real().run();
            });
    assertThatThrownBy(() -> statement.accept(stuck)).hasMessageContaining("--abandon");
  }

  private boolean isKilled(int steps, Consumer<Commits> statement) {
    int[] left = {steps};
    try {
      statement.accept(
          warehouse.commits(
              TestWarehouse.DEAD,
              call -> {
                if (left[0] < 0 || (STEPS.test(call) && --left[0] < 0)) {
                  throw new DiskCalls.Killed();
                }
                return call.real().run();
              }));
      return false;
    } catch (DiskCalls.Killed e) {
      return true;
    }
  }

  private void advance(Commits through, Table table, String expected, String text, String... rows) {
    try (Staging staging = through.stage(into(table), text)) {
      through.commit(
          Request.changed(
              warehouse.request(staging, into(table), text, rows),
              parts -> parts.checkpoints = List.of(new Checkpoint("ledger", expected, text))));
    }
  }
}

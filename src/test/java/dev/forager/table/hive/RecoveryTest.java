package dev.forager.table.hive;

import static dev.forager.table.hive.TestWarehouse.DEAD;
import static dev.forager.table.hive.TestWarehouse.LIVE;
import static dev.forager.table.hive.TestWarehouse.in;
import static dev.forager.table.hive.TestWarehouse.into;
import static dev.forager.table.hive.TestWarehouse.over;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.SampleTables;
import dev.forager.catalog.Tables;
import dev.forager.plan.Target;
import dev.forager.storage.ProcessName;
import dev.forager.storage.Storage;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.Replaced;
import dev.forager.table.Staging;
import dev.forager.table.StagingNotes;
import dev.forager.table.hive.Scenario.Prepared;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

/** What is left after a load has died or failed, and what the next statement makes of it. */
class RecoveryTest extends WarehouseTest {
  private static final DiskCalls PLAIN = call -> call.real().run();

  @Test
  void theNextStatementFinishesACommittedLoadAndClearsItsStaging() {
    Prepared load = killedOnceCommitted(Scenario.OVERWRITE);
    assertThat(warehouse.rows(load.table())).isEqualTo(load.before().rows());
    commits.settle(load.table());
    assertThat(load.state(warehouse)).isEqualTo(load.after());
    assertThat(stagings(load.table())).isEmpty();
  }

  @Test
  void recoverSaysWhatItDid() {
    Prepared load = killedOnceCommitted(Scenario.APPEND);
    assertThat(commits.recover(load.table()))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("Finished load the-load"),
            line -> assertThat(line).startsWith("Removed "));
  }

  @Test
  void aDeadLoadsLeftoversAreClearedAndNeverPublishedButALiveLoadsStay() {
    Table table = warehouse.create();
    try (Staging live = commits.stage(into(table), "live")) {
      CommitRequest request = warehouse.request(live, into(table), "live", "live");
      Staging dead = warehouse.commits(DEAD, PLAIN).stage(into(table), "dead");
      CommitRequest zombie = warehouse.request(dead, into(table), "dead", "dead");
      dead.leave();
      warehouse.load(into(table), "next");
      assertThatThrownBy(() -> commits.commit(zombie)).hasMessageContaining("taken for dead");
      assertThat(commits.recover(table))
          .singleElement()
          .asString()
          .startsWith("Kept " + live.folder());
      commits.commit(request);
    }
    assertThat(warehouse.rows(table)).containsExactly("live", "next");
    assertThat(stagings(table)).isEmpty();
  }

  @Test
  void aLoadOnAnotherMachineLivesUntilItHasBeenSilentForADay() throws IOException {
    Table table = warehouse.create();
    Staging staging =
        warehouse.commits(new ProcessName("elsewhere", DEAD.pid()), PLAIN).stage(into(table), "id");
    staging.leave();
    warehouse.commitsAfter(Duration.ofHours(23)).recover(table);
    Path written = new Path(warehouse.stage(staging.folder(), "1").get(0).path());
    warehouse
        .files(written)
        .setTimes(written, System.currentTimeMillis() + Duration.ofHours(2).toMillis(), -1);
    warehouse.commitsAfter(Duration.ofHours(25)).recover(table);
    assertThat(stagings(table)).isNotEmpty();
    warehouse.commitsAfter(Duration.ofHours(27)).recover(table);
    assertThat(stagings(table)).isEmpty();
  }

  @Test
  void aJobOnAClusterOutlivesItsDriver() {
    Table table = warehouse.create();
    Staging staging = warehouse.commits(DEAD, PLAIN).stage(into(table), "id");
    staging.mayOutliveDriver();
    staging.leave();
    warehouse.commitsAfter(Duration.ofDays(6)).recover(table);
    commits.commit(warehouse.request(staging, into(table), "id", "1"));
    StagingNotes.put(staging.folder(), "../outcome", "first", warehouse.configuration);
    StagingNotes.put(staging.folder(), "../outcome", "second", warehouse.configuration);
    commits.recover(table);
    assertThat(StagingNotes.get(staging.folder(), "../outcome", warehouse.configuration))
        .contains("second");
    warehouse.commitsAfter(Duration.ofHours(2)).recover(table);
    assertThat(StagingNotes.get(staging.folder(), "../outcome", warehouse.configuration)).isEmpty();
    assertThat(warehouse.rows(table)).containsExactly("1");
  }

  @Test
  void aFullDiskFailsTheAppendKeepsThePartitionAndFreesTheRoom() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/1");
    boolean[] full = {false};
    Commits cramped =
        warehouse.commits(
            LIVE,
            call -> {
              full[0] |= call.name().equals("write") && call.arguments().contains("_drafts");
              if (full[0] && call.name().matches("write|copy|makeFolder|publish")) {
                throw new IOException("No space left on device");
              }
              return call.real().run();
            });
    assertThatThrownBy(() -> warehouse.load(cramped, into(table), "id", "a/2"))
        .hasMessage("Cannot load " + Tables.name(table) + ": No space left on device.");
    assertThat(warehouse.rows(table)).containsExactly("a/1");
    assertThat(stagings(table)).isEmpty();
  }

  @Test
  void aMetastoreThatGoesAwayAfterTheCommitPointLosesNothing() {
    Table table = warehouse.create("k");
    assertThatThrownBy(() -> warehouse.load(failing("addPartitions"), into(table), "id", "a/1"))
        .hasMessageContainingAll("it broke", "is committed", "forager recover");
    warehouse.load(commits, into(table), "id", "a/1");
    assertThat(warehouse.rows(table)).containsExactly("a/1");
    assertThat(stagings(table)).isEmpty();
  }

  @Test
  void aTableThatTheMetastoreRefusesToCreateLeavesNoPendingLoad() {
    Prepared create = Scenario.CREATE_TABLE_AS.prepare(warehouse);
    assertThatThrownBy(() -> create.statement().accept(failing("createTable")))
        .hasMessageContainingAll("it broke", "Nothing was changed");
    assertThat(create.state(warehouse)).isEqualTo(create.before());
    create.statement().accept(commits);
    assertThat(create.state(warehouse)).isEqualTo(create.after());
  }

  @Test
  void aTableThatTookTheNameOfAnInterruptedCreateGetsNoneOfItsRows() {
    Prepared create = killedOnceCommitted(Scenario.CREATE_TABLE_AS);
    Table other = SampleTables.createIn(warehouse.catalog, create.table());
    assertThat(commits.recover(other).get(0)).startsWith("Undid load");
    assertThat(create.state(warehouse)).isEqualTo(create.before());
  }

  @Test
  void inputThatChangedSinceTheCommitPointIsAllGivenBack() {
    Prepared load = killedOnceCommitted(Scenario.LOAD_DATA);
    warehouse.write(new Path(load.input(), "same.log"), "another file\n");
    assertThat(commits.recover(load.table()).get(0)).contains("Undid load", "same.log changed");
    assertThat(warehouse.rows(load.table())).isEqualTo(load.before().rows());
    assertThat(warehouse.lines(load.input())).containsExactly("3", "another file");
  }

  @Test
  void filesThatAnotherEngineWroteSinceTheCommitPointAreKept() {
    Prepared load = killedOnceCommitted(Scenario.LOAD_DATA_LOCAL);
    warehouse.write(in(load.table(), "k=a/other.log"), "foreign\n");
    commits.settle(load.table());
    assertThat(warehouse.rows(load.table())).containsExactly("a/3", "a/4", "a/foreign");
  }

  @Test
  void aRenameThatIsRefusedFailsTheStatementUntilItCanBeMade() throws IOException {
    Prepared load = killedOnceCommitted(Scenario.OVERWRITE);

    Path obstacle = in(load.table(), "k=a");
    Path aside = warehouse.newFolder();
    warehouse.files(aside).rename(obstacle, aside);
    warehouse.write(obstacle, "");
    assertThatThrownBy(() -> commits.settle(load.table())).hasMessageContaining("is committed");
    warehouse.files(aside).delete(obstacle, false);
    warehouse.files(aside).rename(aside, obstacle);
    commits.settle(load.table());
    assertThat(load.state(warehouse)).isEqualTo(load.after());
  }

  @Test
  void oldFilesStayIfTheNewOnesHaveBeenLost() throws IOException {
    Prepared load = killedOnceCommitted(Scenario.OVERWRITE);
    warehouse.files(warehouse.root).delete(in(load.table(), ".forager/staging"), true);
    assertThatThrownBy(() -> commits.settle(load.table())).hasMessageContaining("is missing");
    assertThat(warehouse.rows(load.table())).isEqualTo(load.before().rows());

    commits.abandon(load.table());
    warehouse.load(into(load.table()), "c/5");
    assertThat(load.state(warehouse)).isEqualTo(Scenario.State.of("a/1", "a/2", "c/5"));
  }

  @Test
  void anExternalTableMadeOverAnOldJournalGetsAWholeFolderAndNoPartitionsUnasked() {
    Prepared load = killedOnceCommitted(Scenario.OVERWRITE);
    Table external = warehouse.current(load.table());
    external.getParameters().remove(Tables.PURGE);
    warehouse.catalog.alterTable(external);
    warehouse.catalog.dropTable(Tables.name(external));
    external.setTableName("successor");
    // A creation time counts in seconds, so the new table would pass for the old one renamed.
    Path entry = in(external, ".forager/journal/000000000000000002.json");
    warehouse.write(entry, warehouse.text(entry).replaceFirst("\"created\":\\d+", "\"created\":1"));
    Table successor = SampleTables.createIn(warehouse.catalog, external);

    warehouse.load(into(successor), "c/5");
    assertThat(warehouse.rows(successor)).containsExactly("c/5");
    assertThat(warehouse.lines(TestWarehouse.folder(successor))).containsExactly("3", "4", "5");
    assertThat(commits.checkpoint(into(successor), "ledger")).contains("new");
  }

  @Test
  void theJournalStaysSmallAndRemembersLoadsForAMonth() {
    Table table = warehouse.definition();
    table.setTemporary(true);
    Target target = over(table);
    for (int i = 1; i <= 31; i++) {
      warehouse.load(
          warehouse.commitsAfter(Duration.ofDays(i == 16 ? 30 : 0)), target, "load" + i, "x");
    }
    assertThat(warehouse.names(in(table, ".forager/journal"))).hasSize(8);
    assertThat(commits.committed(target, "load1")).isPresent();
    Staging staging = commits.stage(target, "last");
    warehouse
        .commitsAfter(Duration.ofDays(32))
        .commit(warehouse.request(staging, target, "last", "x"));
    staging.close();
    assertThat(warehouse.names(in(table, ".forager/loads"))).hasSize(1);
  }

  @Test
  void aPendingEntryOfFormatOneIsCarriedOut() throws IOException {
    Table table = warehouse.create("k");
    Path old = warehouse.write(in(table, "k=a/old"), "1\n");
    warehouse.files(old).setTimes(old, 1_700_000_000_000L, -1);
    warehouse.write(in(table, "_forager/staging/s/new"), "2\n");
    warehouse.write(
        in(table, "_forager/staging/s/_work-t/000000000000000007-" + Storage.digest("text")),
        "text");
    for (String folder : List.of("staging/s/_work-t/old", "loads", "checkpoints")) {
      warehouse.files(old).mkdirs(in(table, "_forager/" + folder));
    }
    warehouse.write(
        in(table, "_forager/journal/000000000000000007.json"),
        fixture()
            .replace("TABLE", table.getTableName())
            .replace("1234567890", "" + table.getCreateTime()));

    assertThat(commits.committed(into(table), "nightly-3"))
        .contains(new Committed("nightly-3", List.of("k=a"), "counts", Replaced.NOTHING));
    assertThat(warehouse.rows(table)).containsExactly("a/2");
    assertThat(warehouse.parameters(table, "k=a")).containsEntry("numRows", "1");
    assertThat(commits.checkpoint(into(table), "ledger")).contains("text");
  }

  @Test
  void aNewerFormatIsRefusedAndADamagedEntryIsNamed() {
    Table table = warehouse.create();
    Path entry =
        warehouse.write(
            in(table, ".forager/journal/000000000000000001.json"), "{\"format\":3,\"slots\":7}");
    assertThatThrownBy(() -> commits.settle(table))
        .hasMessageContainingAll("format 3", "newer Forager");
    warehouse.write(in(table, ".forager/journal/000000000000000001.done"), "");
    assertThatThrownBy(() -> commits.stage(into(table), "id")).hasMessageContaining("format 3");
    warehouse.write(entry, "{\"format\":1,");
    assertThatThrownBy(() -> commits.stage(into(table), "id"))
        .hasMessageContaining(entry + " is damaged");
  }

  private static String fixture() throws IOException {
    try (InputStream in = RecoveryTest.class.getResourceAsStream("entry-format-1.json")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private Commits failing(String method) {
    return warehouse.commits(
        LIVE,
        call -> {
          if (call.name().equals(method)) {
            throw call.failure("it broke");
          }
          return call.real().run();
        });
  }

  private Prepared killedOnceCommitted(Scenario scenario) {
    Prepared prepared = scenario.prepare(warehouse);
    assertThatThrownBy(() ->
            prepared.statement().accept(warehouse.commits(DEAD, DiskCalls.killedOnceCommitted())))
        .isInstanceOf(DiskCalls.Killed.class);
    return prepared;
  }

  private List<String> stagings(Table table) {
    return warehouse.names(in(table, ".forager/staging"));
  }
}

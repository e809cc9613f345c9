package dev.forager.table.hive;

import static dev.forager.table.hive.TestWarehouse.in;
import static dev.forager.table.hive.TestWarehouse.into;
import static dev.forager.table.hive.TestWarehouse.over;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.SampleTables;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.disk.Disk;
import dev.forager.table.Checkpoint;
import dev.forager.table.CommitRequest;
import dev.forager.table.LoadIds;
import dev.forager.table.Staging;
import dev.forager.table.hive.commit.ConflictException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

/** What a load does to its table when nothing interrupts it. */
class CommitTest extends WarehouseTest {
  @Test
  void partitionsThatShareAParentFolderAreBothKept() {
    Table table = warehouse.create("month", "day");
    warehouse.load(over(table), "03/01/x");
    assertThat(warehouse.load(over(table, "03"), "03/02/y").partitions())
        .containsExactly("month=03/day=02");
    assertThat(warehouse.rows(table)).containsExactly("03/01/x", "03/02/y");
  }

  @Test
  void anOverwriteKeepsTheFilesOfAllItsBundlesAndOtherPartitions() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/old", "b/old");
    warehouse.write(in(table, "k=a/sub/deep"), "old\n");
    warehouse.write(in(table, "k=a/.deep.crc"), "");
    warehouse.load(over(table), "a/1", "a/2", "a/3");
    assertThat(warehouse.rows(table)).containsExactly("a/1", "a/2", "a/3", "b/old");
    assertThat(warehouse.names(in(table, "k=a"))).doesNotContain("sub");
  }

  @Test
  void onlyTheFilesThatReachTheCommitCount() {
    Table table = warehouse.create();
    try (Staging staging = commits.stage(into(table), "id")) {
      warehouse.stage(staging.folder(), "1");
      assertThat(warehouse.rows(table)).isEmpty();
      CommitRequest request =
          Request.changed(
              warehouse.request(staging, into(table), "id", "1"), parts -> parts.record = "first");
      commits.commit(SerializationUtils.clone(request));
      assertThat(commits.commit(warehouse.request(staging, into(table), "id", "1")).record())
          .isEqualTo("first");
    }
    assertThat(warehouse.rows(table)).containsExactly("1");
    assertThat(commits.committed(into(table), "other")).isEmpty();
    assertThat(warehouse.names(in(table, ".forager/staging"))).isEmpty();
  }

  @Test
  void statisticsAddUpAndAreAccurateOnlyWhileTheyAreKnown() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/1", "a/2", "a/3");
    assertThat(warehouse.parameters(table, "k=a")).containsEntry("numRows", "3");
    warehouse.load(into(table), "a/4");
    assertThat(warehouse.parameters(table, "k=a"))
        .containsEntry("numRows", "4")
        .containsEntry("numFiles", "4")
        .containsEntry("totalSize", "8")
        .containsEntry("rawDataSize", "40")
        .containsEntry("COLUMN_STATS_ACCURATE", "{\"BASIC_STATS\":\"true\"}");

    warehouse.write(in(table, "k=a/foreign"), "5\n");
    warehouse.load(into(table), "a/6");
    assertThat(warehouse.parameters(table, "k=a"))
        .containsEntry("numFiles", "6")
        .doesNotContainKeys("numRows", "COLUMN_STATS_ACCURATE");

    warehouse.load(over(table), "a/7");
    assertThat(warehouse.parameters(table, "k=a"))
        .containsEntry("numRows", "1")
        .containsKey("COLUMN_STATS_ACCURATE");
  }

  @Test
  void aTableWithoutPartitionsHasItsStatisticsToo() {
    Table table = warehouse.create();
    warehouse.load(into(table), "1");
    warehouse.load(into(table), "2");
    assertThat(warehouse.current(table).getParameters())
        .containsEntry("numRows", "2")
        .containsKey("COLUMN_STATS_ACCURATE");
  }

  @Test
  void anOverwriteOfNoRowsEmptiesOrMakesAStaticPartitionOnly() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/1", "b/2");
    assertThat(warehouse.load(over(table)).partitions()).isEmpty();
    warehouse.load(over(table, "a"));
    warehouse.load(over(table, "c"));
    assertThat(warehouse.rows(table)).containsExactly("b/2");
    assertThat(warehouse.catalog.partitionNames(Tables.name(table)))
        .containsExactly("k=a", "k=b", "k=c");
  }

  @Test
  void anEmptySourceErasesNothingUnlessAllowed() {
    Table table = warehouse.create();
    commit(over(table), request -> request.sourceEmpty = true);
    warehouse.load(into(table), "1");
    assertThatThrownBy(() -> commit(over(table), request -> request.sourceEmpty = true))
        .hasMessageContaining("forager.allow.empty");
    assertThat(warehouse.rows(table)).containsExactly("1");
    commit(
        over(table),
        request -> {
          request.sourceEmpty = true;
          request.settings = Settings.NONE.with("forager.allow.empty", "true");
        });
    assertThat(warehouse.rows(table)).isEmpty();
  }

  @Test
  void thePartitionLimitHolds() {
    Table table = warehouse.create("k");
    Consumer<Request> limit =
        request -> request.settings = Settings.NONE.with("hive.exec.max.dynamic.partitions", "2");
    assertThatThrownBy(() -> commit(into(table), limit, "a/1", "b/1", "c/1"))
        .hasMessageContaining("SET hive.exec.max.dynamic.partitions=3");
    commit(into(table), limit, "a/1", "b/1");
    assertThat(warehouse.rows(table)).containsExactly("a/1", "b/1");
  }

  @Test
  void oddPartitionValuesKeepHivesFolderNames() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "10:30/1", "中 文/2", "100%/3", "../4");
    assertThat(warehouse.rows(table)).containsExactly("../4", "100%/3", "10:30/1", "中 文/2");
    assertThat(warehouse.names(TestWarehouse.folder(table)))
        .containsExactlyInAnyOrder(
            ".forager", "_forager", "k=10%3A30", "k=中 文", "k=100%25", "k=..");
  }

  @Test
  void namesThatCouldNotBeRegisteredAreRefusedBeforeTheCommitPoint() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/1");
    assertThatThrownBy(() -> warehouse.load(into(table), "a /2")).hasMessageContaining("trim()");
    assertThatThrownBy(() -> warehouse.load(into(table), "b/2", "b  /2"))
        .hasMessageContaining("trim()");
    assertThatThrownBy(() -> warehouse.load(into(table), "c/2", "中".repeat(90) + "/2"))
        .hasMessageContaining("too long");
    assertThat(commits.recover(table))
        .containsExactly("Nothing to recover in " + Tables.name(table) + ".");
    assertThat(warehouse.rows(table)).containsExactly("a/1");
  }

  @Test
  void aPartitionAtItsOwnLocationIsWrittenThere() {
    Table table = warehouse.create("k");
    Path far = warehouse.newFolder();
    addPartition(warehouse.catalog, table, "a", far);
    addPartition(warehouse.catalog, table, "b", in(table, "k=b/v7"));
    warehouse.write(in(table, "k=b/v6/file"), "sibling\n");
    warehouse.load(into(table), "a/1", "b/1");
    warehouse.load(over(table), "a/2", "b/2");
    assertThat(warehouse.rows(table)).containsExactly("a/2", "b/2");
    assertThat(warehouse.names(far)).hasSize(1);
    assertThat(warehouse.lines(in(table, "k=b"))).containsExactly("sibling", "2");
  }

  @Test
  void aPartitionOfAnotherFormatIsOverwrittenButNotAppendedTo() {
    Table table = warehouse.create("k");
    table.getSd().getSerdeInfo().putToParameters("field.delim", "|");
    warehouse.catalog.alterTable(table);
    warehouse.load(into(table), "a/1");
    table.getSd().getSerdeInfo().putToParameters("field.delim", ",");
    warehouse.catalog.alterTable(table);
    assertThatThrownBy(() -> warehouse.load(into(table), "a/2"))
        .hasMessageContaining("earlier format");
    warehouse.load(over(table), "a/3");
    assertThat(partition(table).getSd().getSerdeInfo().getParameters())
        .containsEntry("field.delim", ",");
  }

  @Test
  void anAppendGivesAPartitionTheColumnsThatWereAdded() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/1");
    table.getSd().addToCols(new FieldSchema("added", "int", null));
    warehouse.catalog.alterTable(table);
    warehouse.load(into(table), "a/2");
    assertThat(partition(table).getSd().getCols()).hasSize(3);
  }

  @Test
  void aTableThatChangedMeanwhileIsLeftAlone() {
    Table table = warehouse.create();
    Target target = into(table);
    try (Staging staging = commits.stage(target, "id")) {
      table.getSd().addToCols(new FieldSchema("added", "int", null));
      warehouse.catalog.alterTable(table);
      assertThatThrownBy(() -> commits.commit(warehouse.request(staging, target, "id", "1")))
          .hasMessageContaining("changed while");
    }
    assertThatThrownBy(() -> commits.stage(target, "id")).hasMessageContaining("changed while");
    assertThat(warehouse.rows(table)).isEmpty();
  }

  @Test
  void aTableThatWasDroppedAndMadeAgainMeanwhileIsLeftAlone() {
    Table table = warehouse.create();
    try (Staging staging = commits.stage(into(table), "id")) {
      CommitRequest request = warehouse.request(staging, into(table), "id", "1");
      warehouse.catalog.dropTable(Tables.name(table));
      warehouse.catalog.createTable(table);
      assertThatThrownBy(() -> commits.commit(request)).hasMessageContaining("dropped");
    }
    assertThat(warehouse.names(TestWarehouse.folder(table))).isEmpty();
  }

  @Test
  void aTableOverwritesItselfUnlessARivalChangedTheSamePartition() {
    Table table = warehouse.create("k");
    warehouse.load(into(table), "a/1");
    try (Staging staging = commits.stage(over(table), "one")) {
      warehouse.load(into(table), "b/2");
      commits.commit(
          Request.changed(
              warehouse.request(staging, over(table), "one", "a/one"),
              parts -> parts.readsTarget = true));
    }
    try (Staging staging = commits.stage(over(table), "two")) {
      warehouse.load(into(table), "a/3");
      CommitRequest request =
          Request.changed(
              warehouse.request(staging, over(table), "two", "a/two"),
              parts -> parts.readsTarget = true);
      assertThatThrownBy(() -> commits.commit(request)).isInstanceOf(ConflictException.class);
    }
    assertThat(warehouse.rows(table)).containsExactly("a/3", "a/one", "b/2");
  }

  @Test
  void createTableAsShowsNothingUntilItCommitsAndLeavesNothingIfItFails() {
    Table table = warehouse.definition();
    try (Staging staging = commits.stage(into(table), "id")) {
      warehouse.stage(staging.folder(), "1");
      assertThat(warehouse.catalog.table(Tables.name(table))).isEmpty();
    }
    assertThat(warehouse.names(warehouse.root)).doesNotContain(table.getTableName());
    commit(into(table), request -> request.newTable = table, "1");
    assertThatThrownBy(
            () -> commit(into(warehouse.current(table)), request -> request.newTable = table, "2"))
        .isInstanceOf(NameTakenException.class);
    assertThat(warehouse.rows(table)).containsExactly("1");
  }

  @Test
  void createTableAsTakesInNoFilesThatLieAbout() {
    Table table = warehouse.definition();
    warehouse.write(in(table, "stray"), "1\n");
    assertThatThrownBy(() -> commits.stage(into(table), "id"))
        .hasMessageContaining("holds files already");
  }

  @Test
  void aTemporaryTargetNeedsNoMetastore() {
    try (Catalog session = new SessionCatalog(() -> warehouse.catalog, Settings.NONE)) {
      Table table = warehouse.definition("k");
      table.setTemporary(true);
      session.createTable(table);
      Path far = warehouse.newFolder();
      addPartition(session, table, "b", far);
      Commits worker =
          warehouse.commits(
              TestWarehouse.LIVE,
              call -> {
                assertThat(call.type()).isEqualTo(Disk.class);
                return call.real().run();
              });
      try (Staging staging =
          new Commits(session, warehouse.configuration).stage(into(table), "id")) {
        assertThat(
                worker
                    .commit(warehouse.request(staging, into(table), "id", "a/1", "b/2"))
                    .partitions())
            .containsExactly("k=a", "k=b");
      }
      assertThat(warehouse.lines(in(table, "k=a"))).containsExactly("1");
      assertThat(warehouse.lines(far)).containsExactly("2");
    }
  }

  @Test
  void aCheckpointChangesWithItsLoadOrNotAtAll() {
    Table table = warehouse.create("k");
    String ledger = "é".repeat(1 << 20);
    advance(table, null, ledger, "a/1");
    assertThatThrownBy(() -> advance(table, null, "rival", "a/1"))
        .isInstanceOf(ConflictException.class);
    assertThatThrownBy(() -> advance(table, "stale", "rival", "a/1"))
        .isInstanceOf(ConflictException.class);
    assertThat(commits.checkpoint(into(table), "key/..")).contains(ledger);
    assertThat(commits.checkpoint(into(table), "other")).isEmpty();
    advance(table, ledger, "next", "a/2");
    assertThat(warehouse.rows(table)).containsExactly("a/1", "a/2");
    assertThat(warehouse.names(in(table, ".forager/checkpoints"))).hasSize(1);
  }

  @Test
  void onlyTruncatingTheWholeTableForgetsItsCheckpoints() {
    Table table = warehouse.create("k");
    advance(table, null, "kept", "a/1", "b/2", "c/3");
    warehouse.load(over(table), "a/4");
    commits.truncate(table, List.of(List.of("b"), List.of("missing")), "one");
    commits.dropPartitions(table, List.of(List.of("c")), Disposal.TRASH, "two");
    assertThat(warehouse.rows(table)).containsExactly("a/4");
    assertThat(commits.checkpoint(into(table), "key/..")).contains("kept");

    commits.truncate(table, "three");
    assertThat(warehouse.rows(table)).isEmpty();
    assertThat(warehouse.catalog.partitionNames(Tables.name(table))).containsExactly("k=a", "k=b");
    assertThat(commits.checkpoint(into(table), "key/..")).isEmpty();
  }

  @Test
  void droppingAPartitionRemovesItsFoldersIfTheTableOwnsThem() {
    Table table = warehouse.create("month", "day");
    warehouse.load(into(table), "03/01/x", "04/01/y", "04/02/z");
    warehouse.write(in(table, "month=03/day=01/_SUCCESS"), "");
    commits.dropPartitions(
        table, List.of(List.of("03", "01"), List.of("04", "01")), Disposal.TRASH, "id");
    assertThat(warehouse.names(TestWarehouse.folder(table)))
        .containsExactly(".forager", "_forager", "month=04");
    assertThat(warehouse.rows(table)).containsExactly("04/02/z");
  }

  @Test
  void anExternalTableKeepsItsFilesAndOneThatIsOnlyReadGetsNoFolderOfOurs() {
    Table definition = warehouse.definition("k");
    definition.getParameters().remove(Tables.PURGE);
    Table table = SampleTables.createIn(warehouse.catalog, definition);
    warehouse.write(in(table, "k=a/log"), "1\n");
    addPartition(warehouse.catalog, table, "a", in(table, "k=a"));
    commits.settle(table);
    commits.recover(table);
    assertThat(commits.checkpoint(into(table), "key")).isEmpty();
    assertThatThrownBy(() -> commits.truncate(table, "id")).hasMessageContaining("external");
    commits.dropPartitions(table, List.of(List.of("a")), Disposal.TRASH, "one");
    assertThat(warehouse.names(TestWarehouse.folder(table))).containsExactly("k=a");

    warehouse.load(into(table), "b/2");
    commits.dropPartitions(table, List.of(List.of("b")), Disposal.TRASH, "two");
    assertThat(warehouse.rows(table)).isEmpty();
    assertThat(warehouse.lines(TestWarehouse.folder(table))).containsExactly("1", "2");
  }

  @Test
  void rivalsOnThreadsAllLand() throws Exception {
    Table table = warehouse.create("k");
    List<Callable<String>> rivals = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      String line = "rival" + i;
      rivals.add(() -> {
        try (Catalog own = warehouse.connect(Settings.NONE)) {
          warehouse.load(
              new Commits(own, warehouse.configuration),
              into(table),
              line,
              "a/" + line,
              "b/" + line);
          return line;
        }
      });
    }
    List<String> expected = new ArrayList<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<String> rival : threads.invokeAll(rivals)) {
      expected.addAll(List.of("a/" + rival.get(), "b/" + rival.get()));
    }
    threads.shutdown();
    assertThat(warehouse.rows(table)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void anImmutableTableTakesRowsOnlyWhereItHasNone() {
    Table definition = warehouse.definition("k");
    definition.putToParameters("immutable", "true");
    Table table = SampleTables.createIn(warehouse.catalog, definition);
    warehouse.load(into(table), "a/1");
    warehouse.load(into(table, "b"), "b/2");
    warehouse.load(over(table), "a/3");

    assertThatThrownBy(() -> warehouse.load(into(table, "a"), "a/4"))
        .hasMessageContainingAll("immutable", "k=a");
    assertThatThrownBy(() -> warehouse.load(into(table), "c/4")).hasMessageContaining("immutable");
    assertThat(warehouse.rows(table)).containsExactly("a/3", "b/2");
  }

  @Test
  void eachLoadMovesTheTimeOfTheLastChange() {
    Table plain = warehouse.create();
    Table parted = warehouse.create("k");
    for (int days = 1; days <= 2; days++) {
      long earliest = Instant.now().plus(Duration.ofDays(days)).getEpochSecond();
      Commits later = warehouse.commitsAfter(Duration.ofDays(days));
      warehouse.load(later, into(plain), "load" + days, "1");
      warehouse.load(later, into(parted), "load" + days, "a/1");
      assertThat(
              List.of(
                  warehouse.current(plain).getParameters(), warehouse.parameters(parted, "k=a")))
          .allMatch(stored -> Long.parseLong(stored.get("transient_lastDdlTime")) >= earliest);
    }
  }

  @Test
  void manyPartitionsTakeAFewCallsToTheCatalog() {
    Table table = warehouse.create("k");
    List<String> asked = new ArrayList<>();
    DiskCalls counting =
        call -> {
          if (call.type() == Catalog.class) {
            asked.add(call.name());
          }
          return call.real().run();
        };
    String[] rows = IntStream.range(0, 40).mapToObj(i -> i + "/x").toArray(String[]::new);
    warehouse.load(warehouse.commits(TestWarehouse.LIVE, counting), into(table), "id", rows);
    assertThat(warehouse.rows(table)).containsExactlyInAnyOrder(rows);
    assertThat(asked).hasSizeLessThan(11).doesNotContain("partitionNames", "tableNames");
  }

  private void advance(Table table, String expected, String text, String... rows) {
    commit(
        into(table),
        request -> request.checkpoints = List.of(new Checkpoint("key/..", expected, text)),
        rows);
  }

  private void commit(Target target, Consumer<Request> change, String... rows) {
    String id = LoadIds.next();
    try (Staging staging = commits.stage(target, id)) {
      commits.commit(Request.changed(warehouse.request(staging, target, id, rows), change));
    }
  }

  private Partition partition(Table table) {
    return warehouse.catalog.partitions(Tables.name(table), List.of("k=a")).get(0);
  }

  private static void addPartition(Catalog catalog, Table table, String value, Path location) {
    Partition partition = Tables.newPartition(table, List.of(value));
    partition.getSd().setLocation(location.toString());
    catalog.addPartitions(Tables.name(table), List.of(partition));
  }
}

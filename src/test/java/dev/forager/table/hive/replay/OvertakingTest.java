package dev.forager.table.hive.replay;

import static dev.forager.table.hive.TestWarehouse.LIVE;
import static dev.forager.table.hive.TestWarehouse.into;
import static dev.forager.table.hive.TestWarehouse.over;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.error.ForagerException;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.Staging;
import dev.forager.table.hive.DiskCalls.Call;
import dev.forager.table.hive.LoadDataRunner;
import dev.forager.table.hive.LoadDataRunner.Transfer;
import dev.forager.table.hive.Overtaking;
import dev.forager.table.hive.Request;
import dev.forager.table.hive.Scenario;
import dev.forager.table.hive.Scenario.Prepared;
import dev.forager.table.hive.TestWarehouse;
import dev.forager.table.hive.WarehouseTest;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

/** A commit stalls at one point after another while others go on, and then wakes up. */
public class OvertakingTest extends WarehouseTest {
  /** The calls that others can see. {@link OvertakingIT} stalls at every other change too. */
  boolean counts(Call call) {
    return call.name().matches("publish|move|replace|(add|alter|drop)(Table|Partitions?)");
  }

  @Test
  void aCommitWhoseNumberWasTakenAndPrunedStillLandsOnce() {
    Overtaking.atEachCall(
        this::counts,
        stall -> {
          Table table = warehouse.create();
          List<String> expected = new ArrayList<>(List.of("slow"));
          Runnable rivals =
              () -> {
                for (int i = 0; i < 6; i++) {
                  warehouse.load(into(table), "rival" + i);
                  expected.add("rival" + i);
                }
              };
          warehouse.load(warehouse.commits(LIVE, stall.by(rivals)), into(table), "id", "slow");
          assertThat(warehouse.rows(table))
              .as("%s", stall)
              .containsExactlyInAnyOrderElementsOf(expected);
          assertThat(commits.committed(into(table), "id")).isPresent();
        });
  }

  @Test
  void aCommitAndItsOwnRetryGiveEachRowOnceAndOneResult() {
    Overtaking.atEachCall(
        this::counts,
        stall -> {
          Table table = warehouse.create("k");
          try (Staging staging = commits.stage(into(table), "id")) {
            CommitRequest request = warehouse.request(staging, into(table), "id", "a/1", "b/2");
            Runnable retry =
                () -> commits.commit(Request.changed(request, parts -> parts.record = "retry"));
            Committed result = warehouse.commits(LIVE, stall.by(retry)).commit(request);
            assertThat(commits.committed(into(table), "id")).contains(result);
          }
          assertThat(warehouse.rows(table)).as("%s", stall).containsExactly("a/1", "b/2");
          assertThat(warehouse.parameters(table, "k=a")).containsEntry("numRows", "1");
        });
  }

  @Test
  void aLateReplayerTakesNoLaterFileOfTheSameName() {
    Overtaking.atEachCall(
        this::counts,
        stall -> {
          Table table = warehouse.create();
          Path input = warehouse.newFolder();
          Path old = warehouse.write(TestWarehouse.in(table, "old.log"), "1\n");
          long modified = warehouse.list(old).get(0).getModificationTime();
          Path moved = warehouse.write(new Path(input, "new.log"), "2\n");
          LoadDataRunner load =
              new LoadDataRunner("id", over(table), moved.toString(), Transfer.MOVE);
          Runnable rival =
              () -> {
                commits.loadData(load);
                // As alike as a later file can be.
                Path again = warehouse.write(new Path(input, "old.log"), "3\n");
                StorageFailures.doing(
                    "set a time", () -> warehouse.files(again).setTimes(again, modified, -1));
                commits.loadData(
                    new LoadDataRunner("later", into(table), again.toString(), Transfer.MOVE));
                warehouse.write(moved, "4\n");
              };
          warehouse.commits(LIVE, stall.by(rival)).loadData(load);
          if (stall.happened()) {
            assertThat(warehouse.rows(table)).as("%s", stall).containsExactly("2", "3");
            assertThat(warehouse.lines(input)).as("%s", stall).containsExactly("4");
          }
        });
  }

  @Test
  void aLateDropDoesNotHideAPartitionThatWasLoadedAgain() {
    Overtaking.atEachCall(
        this::counts,
        stall -> {
          Prepared drop = Scenario.DROP_PARTITIONS.prepare(warehouse);
          Runnable rival =
              () -> {
                drop.statement().accept(commits);
                warehouse.load(into(drop.table()), "a/3", "b/4");
              };
          drop.statement().accept(warehouse.commits(LIVE, stall.by(rival)));
          if (stall.happened()) {
            assertThat(warehouse.rows(drop.table())).as("%s", stall).containsExactly("a/3", "b/4");
          }
        });
  }

  @Test
  void cancellingDuringTheCommitLeavesAllOldOrAllNew() {
    Overtaking.atEachCall(
        this::counts,
        stall -> {
          Table table = warehouse.create();
          warehouse.load(into(table), "old");
          Staging staging = commits.stage(over(table), "id");
          CommitRequest request = warehouse.request(staging, over(table), "id", "1", "2");
          List<String> expected = List.of("1", "2");
          try (staging) {
            warehouse.commits(LIVE, stall.by(staging::close)).commit(request);
          } catch (ForagerException e) {
            expected = List.of("old");
          }
          assertThat(warehouse.rows(table)).as("%s", stall).isEqualTo(expected);
          commits.recover(table);
          assertThat(warehouse.rows(table)).as("%s", stall).isEqualTo(expected);
          assertThat(warehouse.names(TestWarehouse.in(table, ".forager/staging"))).isEmpty();
        });
  }
}

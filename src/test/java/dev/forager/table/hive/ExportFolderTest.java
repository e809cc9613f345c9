package dev.forager.table.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Tables;
import dev.forager.error.Position;
import dev.forager.plan.Directory;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.Host;
import dev.forager.table.CommitOutcome;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.LoadIds;
import dev.forager.table.Staging;
import dev.forager.table.hive.journal.TableSite;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportFolderTest {
  private static final DiskCalls PLAIN = call -> call.real().run();

  private TestWarehouse warehouse;
  private Path out;

  @BeforeEach
  void open(@TempDir java.nio.file.Path folder) {
    warehouse = new TestWarehouse(folder);
    out = warehouse.newFolder();
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void aKillAtAnyStepKeepsOneExportWholeAndTheNextClearsUp() {
    Set<List<String>> seen = new HashSet<>();
    for (int steps = 0; ; steps++) {
      export(PLAIN, "old1", "old2");
      assertThat(rows()).containsExactly("old1", "old2");
      assertThat(warehouse.names(out)).as("after a kill at step %d", steps - 1).hasSize(2);
      AtomicInteger left = new AtomicInteger(steps);
      try {
        export(
            call -> {
              if (left.get() < 0 || (call.changesSomething() && left.getAndDecrement() == 0)) {
                throw new DiskCalls.Killed();
              }
              return call.real().run();
            },
            "new1",
            "new2");
        break;
      } catch (DiskCalls.Killed e) {
        seen.add(rows());
      }
    }

    assertThat(seen)
        .contains(List.of("old1", "old2"), List.of("new1", "new2"))
        .allMatch(rows ->
            rows.containsAll(List.of("old1", "old2")) || rows.containsAll(List.of("new1", "new2")));
  }

  @Test
  void ofTwoExportsAtOnceTheLaterCommitReplacesTheOther() {
    ExportFolder slow = folder(PLAIN);
    String id = LoadIds.next();
    try (Staging staging = slow.stage(target(slow), id)) {
      CommitRequest request = request(slow, staging, id, "slow");
      export(PLAIN, "quick");
      assertThat(slow.commit(request))
          .isInstanceOf(Committed.class)
          .isEqualTo(slow.commit(request));
    }
    slow.release(id);

    assertThat(rows()).containsExactly("slow");
    assertThat(warehouse.names(out)).hasSize(1);
  }

  @Test
  void aClusterWritesElsewhereAndTheDriverFetches() {
    export(PLAIN, "old");
    ExportFolder driver = folder(PLAIN);
    String id = runOnCluster(driver);
    assertThat(rows()).containsExactly("old");

    assertThat(driver.fetch(Settings.NONE)).containsInstanceOf(Committed.class);
    driver.release(id);

    assertThat(rows()).containsExactly("new");
    assertThat(warehouse.names(out)).hasSize(1);
    assertThat(warehouse.names(warehouse.root)).doesNotContain(".forager-export");
  }

  @Test
  void filesThatCannotBeFetchedAreKept() {
    ExportFolder driver = folder(PLAIN);
    String id = runOnCluster(driver);
    warehouse.write(new Path(out, "notes"), "mine");

    String reason = ((CommitOutcome.Failed) driver.fetch(Settings.NONE).orElseThrow()).reason();
    driver.release(id);

    assertThat(reason).contains("it holds notes");
    assertThat(warehouse.names(out)).containsExactly("notes");
    assertThat(
            warehouse.names(
                new Path(reason.substring(reason.lastIndexOf(' ') + 1, reason.length() - 1))))
        .contains("part-00000-" + id);
  }

  @Test
  void aLocalDirectoryCannotBeLeftToADetachedJob() {
    ExportFolder driver = folder(PLAIN);
    String id = LoadIds.next();
    try (Staging staging = driver.stage(target(driver), id)) {
      staging.mayOutliveDriver();
      assertThatThrownBy(staging::leave).hasMessageContaining("Leave out LOCAL");
    }
    driver.release(id);

    assertThat(warehouse.names(warehouse.root)).doesNotContain(out.getName(), ".forager-export");
  }

  private String runOnCluster(ExportFolder driver) {
    String id = LoadIds.next();
    try (Staging staging = driver.stage(target(driver), id)) {
      staging.mayOutliveDriver();
      assertThat(staging.folder()).doesNotStartWith(out.toString());
      assertThat(
              driver
                  .handle()
                  .open(warehouse.catalog, warehouse.configuration)
                  .commit(request(driver, staging, id, "new")))
          .isInstanceOf(Committed.class);
    }
    return id;
  }

  private void export(DiskCalls calls, String... rows) {
    ExportFolder folder = folder(calls);
    String id = LoadIds.next();
    assertThat(folder.receipt(id)).isEmpty();
    try (Staging staging = folder.stage(target(folder), id)) {
      assertThat(folder.commit(request(folder, staging, id, rows))).isInstanceOf(Committed.class);
    }
    folder.release(id);
  }

  private ExportFolder folder(DiskCalls calls) {
    TableName name =
        new Directory(out.toString(), true).reference(new Position(1, 1)).resolve("default");
    Host host =
        new Host(
            calls.wrap(Disk.class, new HadoopDisk(warehouse.configuration)),
            Clock.systemUTC(),
            Duration.ZERO,
            calls.equals(PLAIN) ? TestWarehouse.LIVE : TestWarehouse.DEAD);
    return new ExportFolder(
        new TableSite(name, out.toString(), warehouse.catalog, warehouse.configuration, host),
        false);
  }

  private Target target(ExportFolder folder) {
    return folder.target(Tables.descriptor(warehouse.definition()));
  }

  private CommitRequest request(ExportFolder folder, Staging staging, String id, String... rows) {
    List<StagedFile> files = new ArrayList<>();
    for (String row : rows) {
      Path file =
          warehouse.write(new Path(staging.folder(), "part-0000" + files.size() + "-" + id), row);
      files.add(new StagedFile(file.toString(), List.of(), 1, row.length(), 1));
    }
    return Request.of(id, target(folder), staging.folder(), files);
  }

  private List<String> rows() {
    return warehouse.names(out).stream()
        .filter(name -> !Storage.isHidden(name))
        .map(name -> warehouse.text(new Path(out, name)))
        .sorted()
        .toList();
  }
}

package dev.forager.table.hive;

import static dev.forager.table.hive.LoadDataRunner.Transfer.MOVE;
import static dev.forager.table.hive.TestWarehouse.in;
import static dev.forager.table.hive.TestWarehouse.into;
import static dev.forager.table.hive.TestWarehouse.over;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.forager.catalog.SampleTables;
import dev.forager.plan.TableName;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.CommitRequest;
import dev.forager.table.Staging;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Permissions, links, checksum files and flushes, which are particular to a local disk. */
class LocalDiskTest extends WarehouseTest {
  @Test
  void aNameThatIsNotTextIsNamedAndNeverPassedOver(@TempDir java.nio.file.Path inbox)
      throws IOException {
    Table table = warehouse.create();
    Files.writeString(inbox.resolve("a.log"), "1\n");
    java.nio.file.Path latin1 = java.nio.file.Path.of(URI.create(inbox.toUri() + "caf%E9.log"));
    Files.writeString(latin1, "2\n");
    for (String path : List.of("file:" + inbox, "file:" + inbox + "/*.log")) {
      assertThatThrownBy(() ->
              commits.loadData(
                  new LoadDataRunner("id", into(table), path, LoadDataRunner.Transfer.MOVE)))
          .hasMessageContainingAll("caf%E9.log", "Rename");
    }
    assertThat(warehouse.rows(table)).isEmpty();

    // An overwrite would leave its rows beside the new ones.
    Files.move(
        latin1,
        java.nio.file.Path.of(TestWarehouse.folder(table).toUri()).resolve(latin1.getFileName()));
    assertThatThrownBy(() -> warehouse.load(over(table), "3")).hasMessageContaining("caf%E9.log");
  }

  @Test
  void newFilesAndFoldersHaveWhatTheTablesFolderImplies() throws IOException {
    Table table = warehouse.create("month", "day");
    setMode(TestWarehouse.folder(table), "rwxrwx---");
    warehouse.load(into(table), "03/01/x");
    Path moved = warehouse.write(new Path(warehouse.newFolder(), "moved"), "y\n");
    commits.loadData(new LoadDataRunner("id", into(table, "03", "02"), moved.toString(), MOVE));
    assertThat(modes(in(table, "month=03"))).containsOnly("rwxrwx---", "rw-rw----");
    assertThat(modes(TestWarehouse.folder(table))).allMatch(mode -> mode.endsWith("---"));
  }

  @Test
  void newFilesAndFoldersHaveTheGroupOfTheTablesFolder() throws IOException {
    Table table = warehouse.create("k");
    assumeTrue(
        new HadoopDisk(warehouse.configuration).setGroup(TestWarehouse.folder(table), "daemon"));
    warehouse.load(into(table), "a/1");
    assertThat(warehouse.list(TestWarehouse.folder(table)))
        .allMatch(folder -> folder.getGroup().equals("daemon"));
    assertThat(warehouse.list(in(table, "k=a")).get(0).getGroup()).isEqualTo("daemon");
  }

  @Test
  void stagingIsClosedToThoseWhoMayOnlyRead() throws IOException {
    Table table = warehouse.create();
    setMode(TestWarehouse.folder(table), "rwxrwxr-x");
    try (Staging staging = commits.stage(into(table), "id")) {
      assertThat(modes(new Path(staging.folder()))).containsOnly("rwxrwx---");
    }
  }

  @Test
  void filesAreFlushedBeforeTheCommitPoint() {
    Table table = warehouse.create();
    List<String> before = new ArrayList<>();
    List<String> flushed = new ArrayList<>();
    DiskCalls watching =
        call -> {
          if (call.name().equals("sync")) {
            flushed.add(call.arguments());
          } else if (call.isCommitPoint()) {
            before.addAll(flushed);
          }
          return call.real().run();
        };
    try (Staging staging = commits.stage(into(table), "id")) {
      CommitRequest request = warehouse.request(staging, into(table), "id", "1");
      warehouse.commits(TestWarehouse.LIVE, watching).commit(request);
      assertThat(before).anyMatch(paths -> paths.contains(request.files().get(0).path()));
    }
  }

  @Test
  void aReplacedFileLosesItsChecksumAndANameMayHoldAColon() {
    Table table = warehouse.create();
    warehouse.write(in(table, "10:30.log"), "old\n");
    warehouse.write(in(table, ".10:30.log.crc"), "stale");
    Path input = warehouse.write(new Path(warehouse.newFolder() + "/10:30.log"), "new\n");
    commits.loadData(new LoadDataRunner("id", over(table), input.toString(), MOVE));
    assertThat(local(TestWarehouse.folder(table)).toFile().list())
        .containsExactlyInAnyOrder(".forager", "_forager", "10:30.log");
    assertThat(warehouse.rows(table)).containsExactly("new");
  }

  @Test
  void whatALinkLeadsToIsNeverRemoved() throws IOException {
    Table table = warehouse.create();
    Path logs = warehouse.newFolder();
    warehouse.write(new Path(logs, "real.log"), "1\n");
    Files.createSymbolicLink(local(in(table, "linked")), local(logs));
    Files.createSymbolicLink(
        local(new Path(logs, "current.log")), java.nio.file.Path.of("real.log"));
    commits.loadData(new LoadDataRunner("one", over(table), logs + "/current.log", MOVE));
    assertThat(warehouse.names(logs)).containsExactly("real.log");
    assertThat(warehouse.rows(table)).containsExactly("1");

    Path alias = warehouse.newFolder();
    Files.createSymbolicLink(local(alias), local(TestWarehouse.folder(table)));
    assertThatThrownBy(() ->
            commits.loadData(new LoadDataRunner("two", over(table), alias + "/current.log", MOVE)))
        .hasMessageContaining("already in the folder");
  }

  @Test
  void aMoveFromAnotherMountIsACopyAndADelete() throws IOException {
    java.nio.file.Path memory = java.nio.file.Path.of("/dev/shm");
    assumeTrue(Files.isWritable(memory));
    java.nio.file.Path file =
        Files.writeString(Files.createTempFile(memory, "forager", ".log"), "1\n");
    try {
      Table table = warehouse.create();
      commits.loadData(new LoadDataRunner("id", into(table), file.toString(), MOVE));
      assertThat(warehouse.rows(table)).containsExactly("1");
      assertThat(file).doesNotExist();
    } finally {
      Files.deleteIfExists(file);
    }
  }

  @Test
  void rejectsAreMadeAtTheFirstOneAndARetryReplacesThem() {
    Table table = warehouse.create();
    RejectsTable rejects = RejectsTable.of(warehouse.catalog, into(table), "id");
    commits.rejects().commit(rejects, List.of(), List.of());
    assertThat(warehouse.names(warehouse.root)).doesNotContain(table.getTableName() + "_rejects");
    reject(table, rejects, List.of(), "id/first try");
    reject(table, rejects, List.of(), "id/second try");
    reject(table, RejectsTable.of(warehouse.catalog, into(table), "next"), List.of(), "next/line");
    assertThat(warehouse.rows(rejects.table())).containsExactly("id/second try", "next/line");
  }

  @Test
  void rejectsAreReadableByTheGroupOnlyIfTheSourceIs() throws IOException {
    Path logs = warehouse.newFolder();
    Path source = warehouse.write(new Path(logs, "access.log"), "x\n");
    setMode(warehouse.root, "rwxr-xr-x");
    setMode(logs, "rwxr-xr-x");
    setMode(source, "rw-r--r--");
    Table table = warehouse.create();
    assertThat(modes(rejectsFrom(table, source, "open"))).containsOnly("rwxr-x---", "rw-r-----");
    assertThat(modes(new Path(TestWarehouse.folder(table) + "_rejects")))
        .allMatch(mode -> mode.endsWith("---"));

    setMode(source, "rw-------");
    assertThat(modes(rejectsFrom(table, source, "closed"))).containsOnly("rwx------", "rw-------");

    setMode(source, "rw-r--r--");
    setMode(logs, "rwx------");
    assertThat(modes(rejectsFrom(table, source, "unreachable")))
        .containsOnly("rwx------", "rw-------");
  }

  @Test
  void aUsersTableWithTheNameOfTheRejectsTableIsRefused() {
    Table table = warehouse.create();
    warehouse.catalog.createTable(
        SampleTables.owned(new TableName("default", table.getTableName() + "_rejects")));
    assertThatThrownBy(() -> RejectsTable.of(warehouse.catalog, into(table), "id"))
        .hasMessageContaining("not a rejects table");
  }

  @Test
  void anObjectStoreWithoutAConditionalCreateIsRefusedUntouched() {
    Table table = warehouse.definition();
    table.getSd().setLocation("s3a://bucket/t");
    Commits untouched =
        warehouse.commits(
            TestWarehouse.LIVE,
            call -> {
              throw new AssertionError(call);
            });
    untouched.settle(table);
    assertThatThrownBy(() -> untouched.stage(into(table), "id"))
        .hasMessageContainingAll("s3a://bucket/t", "only if it is absent");
  }

  private Path rejectsFrom(Table table, Path source, String loadId) {
    RejectsTable rejects = RejectsTable.of(warehouse.catalog, into(table), loadId);
    reject(table, rejects, List.of(source.toString()), loadId + "/line");
    return in(rejects.table(), "load_id=" + loadId);
  }

  private void reject(Table table, RejectsTable rejects, List<String> sources, String row) {
    try (Staging staging = commits.stage(into(table), rejects.loadId())) {
      String folder = RejectsTable.stagingFolder(staging.folder(), warehouse.configuration);
      assertThat(modes(new Path(folder))).containsExactly("rwx------");
      commits.rejects().commit(rejects, warehouse.stage(folder, row), sources);
    }
  }

  private static List<String> modes(Path top) {
    return StorageFailures.getting(
        "list " + top,
        () -> {
          List<String> modes = new ArrayList<>();
          try (Stream<java.nio.file.Path> all = Files.walk(local(top))) {
            for (java.nio.file.Path path : all.toList()) {
              modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)));
            }
          }
          return modes;
        });
  }

  private static void setMode(Path path, String mode) throws IOException {
    Files.setPosixFilePermissions(local(path), PosixFilePermissions.fromString(mode));
  }

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }
}

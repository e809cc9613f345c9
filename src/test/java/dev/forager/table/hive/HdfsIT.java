package dev.forager.table.hive;

import static dev.forager.table.hive.LoadDataRunner.Transfer.MOVE;
import static dev.forager.table.hive.TestWarehouse.in;
import static dev.forager.table.hive.TestWarehouse.into;
import static dev.forager.table.hive.TestWarehouse.over;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Tables;
import dev.forager.cli.Site;
import dev.forager.plan.Settings;
import dev.forager.storage.Storage;
import dev.forager.table.hive.replay.MigrationTest;
import dev.forager.table.hive.replay.OvertakingTest;
import java.io.IOException;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commit's tests on a real name node and data node, which listen on 127.0.0.1 only. */
class HdfsIT {
  /** By default a client that closes a file before its block is reported sleeps for 400 ms. */
  private static final Settings CLIENT =
      Settings.NONE
          .with("dfs.replication", "1")
          .with("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "2")
          .with("dfs.client.block.write.locateFollowingBlock.retries", "15");

  private static MiniDFSCluster cluster;

  @BeforeAll
  static void start(@TempDir java.nio.file.Path folder) throws IOException {
    EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
    // The cluster caches the first client, which all tests then get.
    cluster =
        new MiniDFSCluster.Builder(
                Storage.configuration(CLIENT.with("fs.trash.interval", "1440")), folder.toFile())
            .numDataNodes(1)
            .build();
    cluster.waitActive();
  }

  @AfterAll
  static void stop() {
    cluster.shutdown();
  }

  private static TestWarehouse onHdfs(java.nio.file.Path folder) {
    Path root = new Path("hdfs://localhost:" + cluster.getNameNodePort() + "/" + UUID.randomUUID());
    return new TestWarehouse(folder, root, CLIENT);
  }

  @Test
  void theCommandLineReadsLoadsAndMovesFilesThere(@TempDir java.nio.file.Path folder)
      throws IOException {
    FileSystem files = cluster.getFileSystem();
    Path root = files.makeQualified(new Path("/" + UUID.randomUUID()));
    for (String name : List.of("in/a", "inbox/b")) {
      files.mkdirs(new Path(root, name).getParent());
      FileUtil.write(files, new Path(root, name), "1,x\nbad,x\n2,y\n");
    }
    String script =
        """
        CREATE DATABASE d LOCATION 'HDFS/d'; USE d;
        CREATE EXTERNAL TABLE src (n int, k string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
        LOCATION 'HDFS/in';
        CREATE TABLE dst (n int) PARTITIONED BY (k string) STORED AS ORC;
        INSERT OVERWRITE TABLE dst SELECT * FROM src;
        LOAD DATA INPATH 'HDFS/inbox' INTO TABLE src;
        CREATE TEMPORARY TABLE tens AS SELECT n + 10 AS n, k FROM src;
        INSERT INTO dst SELECT * FROM tens;
        SELECT * FROM dst\
        """
            .replace("HDFS", root.toString());
    Site site = new Site(folder);

    assertThat(site.run(script, "--runId", "night").rows())
        .containsExactlyInAnyOrder("1\tx", "2\ty", "11\tx", "11\tx", "12\ty", "12\ty");
    site.run(script, "--runId", "night");
    assertThat(site.run("SELECT * FROM d.dst").rows()).hasSize(6);
    assertThat(site.run("SELECT line FROM d.dst_rejects").rows()).containsExactly("bad,x");
    assertThat(site.run("SELECT line FROM d.tens_rejects").rows()).hasSize(2);
    assertThat(files.listStatus(new Path(root, "inbox"))).isEmpty();
    assertThat(files.listStatus(new Path(root, "d")))
        .extracting(file -> file.getPath().getName())
        .containsExactly("dst", "dst_rejects", "tens_rejects");
  }

  @Test
  void removedFilesGoToTheTrashUnlessTheyArePurged(@TempDir java.nio.file.Path folder)
      throws IOException {
    FileSystem files = cluster.getFileSystem();
    Path root = files.makeQualified(new Path("/" + UUID.randomUUID()));
    Site site = new Site(folder);
    site.file("same.log", "1\n");
    site.run(
        """
        CREATE DATABASE d LOCATION 'HDFS'; USE d;
        CREATE TABLE t (n int) PARTITIONED BY (k string);
        INSERT INTO t PARTITION (k) VALUES (1, 'overwritten'), (1, 'truncated'), (1, 'dropped'), (1, 'purged'), (1, 'auto');
        INSERT OVERWRITE TABLE t PARTITION (k='overwritten') VALUES (2);
        LOAD DATA LOCAL INPATH '@/same.log' INTO TABLE t PARTITION (k='loaded');
        LOAD DATA LOCAL INPATH '@/same.log' OVERWRITE INTO TABLE t PARTITION (k='loaded');
        TRUNCATE TABLE t PARTITION (k='truncated');
        ALTER TABLE t DROP PARTITION (k='dropped');
        ALTER TABLE t DROP PARTITION (k='purged') PURGE;
        ALTER TABLE t SET TBLPROPERTIES ('auto.purge'='true');
        INSERT OVERWRITE TABLE t PARTITION (k='auto') VALUES (2);
        DROP TABLE t;
        CREATE TABLE dropped AS SELECT 1 AS n; DROP TABLE dropped;
        CREATE TABLE purged AS SELECT 1 AS n; DROP TABLE purged PURGE;\
        """
            .replace("HDFS", root.toString()));

    Path trash = Path.mergePaths(new Path(files.getTrashRoot(root), "Current"), root);
    List<String> kept = new ArrayList<>();
    for (var all = files.listFiles(trash, true); all.hasNext(); ) {
      Path file = all.next().getPath();
      kept.add(file.getParent().toString().substring(trash.toString().length() + 1));
    }
    kept.removeIf(name -> name.matches("dropped/[._].*"));
    assertThat(kept)
        .containsExactlyInAnyOrder(
            "dropped", "t/k=overwritten", "t/k=loaded", "t/k=truncated", "t/k=dropped");
    assertThat(files.exists(new Path(trash, "t/k=loaded/same.log"))).isTrue();
  }

  @Nested
  class Killed extends EveryCall {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }
  }

  @Nested
  class Loads extends CommitTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }
  }

  @Nested
  class LoadedData extends LoadDataTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }
  }

  @Nested
  class Recovery extends RecoveryTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }
  }

  @Nested
  class Migrated extends MigrationTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }
  }

  @Nested
  class Abandoned extends AbandonTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }
  }

  @Nested
  class Overtaken extends OvertakingTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }
  }

  @Nested
  class UsersAndFileSystems extends WarehouseTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return onHdfs(folder);
    }

    @Test
    void filesCrossBetweenTheLocalDiskAndHdfs(@TempDir java.nio.file.Path local)
        throws IOException {
      Table table = warehouse.create("k");
      java.nio.file.Path input = Files.writeString(local.resolve("a.log"), "1\n");
      commits.loadData(new LoadDataRunner("id", into(table, "a"), "file:" + input, MOVE));
      assertThat(input).doesNotExist();

      Partition far = Tables.newPartition(table, List.of("b"));
      far.getSd().setLocation("file:" + local);
      warehouse.catalog.addPartitions(Tables.name(table), List.of(far));
      warehouse.load(over(table), "b/2");
      assertThat(warehouse.rows(table)).containsExactly("a/1", "b/2");
      assertThat(local.toFile().list()).hasSize(1);
    }

    @Test
    void aLocalNameThatHdfsCannotHoldIsRefusedBeforeTheCommitPoint(
        @TempDir java.nio.file.Path local) throws IOException {
      Table table = warehouse.create();
      java.nio.file.Path input = Files.writeString(local.resolve("10:30.log"), "1\n");
      assertThatThrownBy(
              () -> commits.loadData(new LoadDataRunner("id", into(table), "file:" + input, MOVE)))
          .hasMessageContaining("colon");
      assertThat(input).exists();
      assertThat(commits.recover(table).get(0)).startsWith("Nothing to recover");
    }

    @Test
    void membersOfTheTablesGroupOverwriteEachOthersLoadsAndOthersOnlyRead() throws Exception {
      Table table = warehouse.create("k");
      warehouse.files(warehouse.root).setOwner(TestWarehouse.folder(table), null, "etl");
      warehouse
          .files(warehouse.root)
          .setPermission(TestWarehouse.folder(table), new FsPermission("775"));
      as("ann", "etl", () -> warehouse.load(into(table), "a/1"));
      as("bob", "etl", () -> warehouse.load(over(table), "a/2"));
      as("eve", "guests", () -> commits.settle(table));
      as(
          "eve",
          "guests",
          () ->
              assertThatThrownBy(() -> warehouse.load(over(table), "a/3"))
                  .hasMessageContaining("Permission denied"));
      assertThat(warehouse.rows(table)).containsExactly("a/2");
      assertThat(warehouse.list(in(table, "k=a")).get(0).getPermission()).hasToString("rw-rw-r--");
    }

    @Test
    void anothersLoadIsFinishedOnlyWhereItsAuthorMayWrite() throws Exception {
      Table table = warehouse.create();
      FileSystem files = warehouse.files(warehouse.root);
      Path input = warehouse.write(new Path(warehouse.newFolder(), "a.log"), "1\n");
      files.setPermission(TestWarehouse.folder(table), new FsPermission("777"));
      files.setOwner(input.getParent(), "ann", "etl");
      LoadDataRunner load = new LoadDataRunner("id", into(table), input.toString(), MOVE);
      as(
          "ann",
          "etl",
          () ->
              assertThatThrownBy(() ->
                      warehouse
                          .commits(TestWarehouse.DEAD, DiskCalls.killedOnceCommitted())
                          .loadData(load))
                  .isInstanceOf(DiskCalls.Killed.class));

      files.setOwner(input.getParent(), "bob", "etl");
      assertThatThrownBy(() -> commits.settle(table)).hasMessageContaining("its author ann");
      assertThat(files.exists(input)).isTrue();
      files.setOwner(input.getParent(), "ann", "etl");
      commits.settle(table);
      assertThat(warehouse.rows(table)).containsExactly("1");
    }

    @Test
    void inputThatTheUserMayNotMoveIsRefusedAndKept() throws Exception {
      Table table = warehouse.create();
      warehouse
          .files(warehouse.root)
          .setPermission(TestWarehouse.folder(table), new FsPermission("777"));
      Path input = warehouse.write(new Path(warehouse.newFolder(), "a.log"), "1\n");
      LoadDataRunner load = new LoadDataRunner("id", into(table), input.toString(), MOVE);
      as(
          "ann",
          "etl",
          () ->
              assertThatThrownBy(() -> commits.loadData(load))
                  .hasMessageContaining("may not move"));
      assertThat(warehouse.lines(input.getParent())).containsExactly("1");
    }

    @Test
    void aSourceWhoseLocationIsAFileOrAGlobHasNothingToSettle() throws Exception {
      Path file = warehouse.write(new Path(warehouse.newFolder(), "a.log"), "1\n");
      Table table = warehouse.definition();
      for (String location : List.of(file.toString(), file.getParent() + "/*.log")) {
        table.getSd().setLocation(location);
        as(
            "ann",
            "etl",
            () -> assertThat(commits.recover(table).get(0)).startsWith("Nothing to recover"));
      }
    }

    private void as(String user, String group, Runnable work) throws Exception {
      UserGroupInformation.createUserForTesting(user, new String[] {group})
          .doAs(
              (PrivilegedExceptionAction<Boolean>)
                  () -> {
                    work.run();
                    return true;
                  });
    }
  }
}

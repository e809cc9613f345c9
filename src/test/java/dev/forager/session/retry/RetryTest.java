package dev.forager.session.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What makes a try a retry, and what it finds of the earlier try's temporary tables. */
class RetryTest {
  private static final String LOAD = "CREATE TABLE t (n int); INSERT INTO t VALUES (1);";
  private static final String LATE =
      "CREATE TEMPORARY EXTERNAL TABLE late (n int) LOCATION '@/late/a'; SELECT * FROM late;";

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void makeSite() {
    site = new Site(folder);
  }

  @Test
  void anotherDatabaseOrSettingIsAnotherRun() {
    site.run("CREATE DATABASE d");
    site.run(LOAD, "--runId", "r");

    assertThat(site.expect(2, LOAD, "--runId", "r", "--database", "d").err())
        .contains("its --database changed");
    assertThat(site.expect(2, LOAD, "--runId", "r", "--hiveconf", "forager.bad.lines=null").err())
        .contains("--hiveconf");
    assertThat(
            site.expect(2, LOAD, "--runId", "r", "--hiveconf", "hive.local.time.zone=+05:43").err())
        .contains("time zone");
  }

  @Test
  void aRetryMayChangeLimitsAndResources() {
    site.run(LOAD, "--runId", "r");

    site.run(
        LOAD,
        "--runId",
        "r",
        "--hiveconf",
        "forager.reject.limit=9",
        "--hiveconf",
        "mapreduce.job.queuename=q",
        "--targetParallelism=1",
        "--hivevar",
        "unused=1");

    assertThat(site.run("SELECT * FROM t").rows()).containsExactly("1");
  }

  @Test
  void theWorkingFolderCountsOnlyForRelativePaths() {
    site.file("a/in/f", "1\n");
    site.file("b/in/f", "2\n");
    String relative = "CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION 'in';" + LOAD;
    String absolute = "CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION '@/a/in';";

    in("a", () -> site.run(relative, "--runId", "relative"));
    in(
        "b",
        () ->
            assertThat(site.expect(2, relative, "--runId", "relative").err())
                .contains("working folder"));
    in("a", () -> site.run(absolute, "--runId", "absolute"));
    in("b", () -> site.run(absolute, "--runId", "absolute"));
  }

  private void in(String name, Runnable work) {
    String before = System.setProperty("user.dir", folder.resolve(name).toString());
    try {
      work.run();
    } finally {
      System.setProperty("user.dir", before);
    }
  }

  @Test
  void aRunWhoseLogNamesOnlyItsScriptIsFinishedOnce() throws IOException {
    site.expect(1, LOAD + LATE, "--runId", "r");
    Path header =
        files().stream().filter(file -> file.endsWith("run.json")).findFirst().orElseThrow();
    String withScriptAlone = Files.readString(header).replaceFirst("\\\\n[^\"]*", "");
    assertThat(withScriptAlone).containsPattern("\"script\":\"\\p{XDigit}{64}\"");
    Files.writeString(header, withScriptAlone);
    site.file("late/a", "9\n");

    site.run(LOAD + LATE, "--runId", "r");

    assertThat(site.run("SELECT * FROM t").rows()).containsExactly("1");
  }

  @Test
  void temporaryTablesKeepTheRowsOfTheFirstTry() throws IOException {
    site.run(LOAD + "CREATE TABLE dst (n int, k string)");
    String script =
        """
        CREATE TEMPORARY TABLE copied AS SELECT n FROM t;
        CREATE TEMPORARY TABLE parted (n int) PARTITIONED BY (k string);
        INSERT INTO parted SELECT n, 'p' FROM t;
        CREATE TEMPORARY TABLE dropped AS SELECT n FROM t; DROP TABLE dropped;
        TRUNCATE TABLE t;
        %s
        INSERT INTO dst SELECT n, 'c' FROM copied UNION ALL SELECT n, k FROM parted\
        """
            .formatted(LATE);
    site.expect(1, script, "--runId", "r");
    site.expect(1, script, "--runId", "r");
    site.file("late/a", "9\n");

    site.run(script, "--runId", "r");
    site.run(script, "--runId", "r");

    assertThat(site.run("SELECT * FROM dst").rows()).containsExactlyInAnyOrder("1\tc", "1\tp");
    assertThat(files()).noneMatch(file -> file.toString().contains(".forager-session-"));
  }

  @Test
  void temporaryTablesAreFilledAnewUntilATryHasChangedSomething() throws IOException {
    site.run(LOAD + "CREATE TABLE inbox (n int)");
    String script =
        """
        CREATE TEMPORARY TABLE copied AS SELECT n FROM inbox;
        CREATE TABLE dst (n int);
        CREATE TEMPORARY TABLE again (n int); INSERT INTO again SELECT n FROM copied;
        INSERT OVERWRITE TABLE t SELECT n FROM again;
        %s
        INSERT INTO dst SELECT n FROM again\
        """
            .formatted(LATE);
    assertThat(site.expect(1, script, "--runId", "r").err()).contains("has no lines");
    site.run("INSERT INTO inbox VALUES (2)");
    assertThat(site.expect(1, script, "--runId", "r").err()).contains("late/a");
    site.run("INSERT INTO inbox VALUES (3)");
    site.file("late/a", "9\n");

    site.run(script, "--runId", "r");

    assertThat(site.run("SELECT * FROM t; SELECT * FROM dst").rows()).containsExactly("2", "2");
    assertThat(files()).noneMatch(file -> file.toString().contains(".forager-session-"));
  }

  @Test
  void temporaryTablesAreKeptOnceAStatementThatFailedHasCommittedAPart() {
    site.run(LOAD + "INSERT INTO t VALUES (2)");
    site.run(
        "CREATE TABLE full_up (n int) TBLPROPERTIES ('immutable'='true'); INSERT INTO full_up VALUES (0)");
    String script =
        """
        CREATE TEMPORARY TABLE copied AS SELECT n FROM t;
        FROM copied INSERT OVERWRITE TABLE t SELECT n * 10 INSERT INTO full_up SELECT n\
        """;
    site.expect(1, script, "--runId", "r");
    assertThat(site.run("TRUNCATE TABLE full_up; SELECT * FROM t").rows())
        .containsExactlyInAnyOrder("10", "20");

    site.run(script, "--runId", "r");

    assertThat(site.run("SELECT * FROM full_up").rows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aTemporaryTableKeepsItsPartOfAMultiInsertThatFailed() {
    site.run(LOAD + "CREATE TABLE wide (n int) PARTITIONED BY (k int); INSERT INTO t VALUES (2)");
    String script =
        """
        CREATE TEMPORARY TABLE parted (n int) PARTITIONED BY (k string);
        TRUNCATE TABLE wide;
        FROM t INSERT INTO parted SELECT n, 'p' INSERT INTO wide SELECT n, n;
        SELECT n FROM parted\
        """;
    site.expect(1, script, "--runId", "r", "--hiveconf", "hive.exec.max.dynamic.partitions=1");

    assertThat(site.run(script, "--runId", "r").rows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aLoadThatHeldAFileBackFindsItsLookupAgainAfterADrop() {
    site.run(LOAD + "CREATE TABLE dst (n int)");
    site.file("in/bad", "1\n" + "junk\n".repeat(101));
    String script =
        """
        CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION '@/in';
        CREATE TEMPORARY TABLE known AS SELECT n FROM t;
        SET forager.incremental=true;
        INSERT INTO dst SELECT src.n FROM src JOIN known ON src.n = known.n;
        DROP TABLE known\
        """;
    site.file("in/good", "2\n".repeat(1000));
    assertThat(site.expect(1, script, "--runId", "r").err()).contains("Held back");

    site.run(script, "--runId", "r", "--hiveconf", "forager.reject.limit=1");

    assertThat(site.run("SELECT * FROM dst").rows()).containsExactly("1");
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(site.warehouse())) {
      return all.toList();
    }
  }
}

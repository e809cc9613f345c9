package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an incremental load holds back, refuses and remembers, through the command line. */
class IncrementalLoadsTest {
  private static final String TABLES =
      """
      CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION '@/in';
      CREATE TABLE IF NOT EXISTS dst (n int) STORED AS ORC;
      SET forager.incremental=true;
      """;
  private static final String FOLLOW = TABLES + "INSERT INTO dst SELECT * FROM src";
  private static final String BAD = "7\n".repeat(1000) + "junk\n".repeat(101);

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void makeSite() {
    site = new Site(folder);
  }

  @Test
  void aBadFileIsNamedWhileTheOthersAndTheScriptGoOn() {
    site.file("in/bad.log", BAD);
    site.file("in/a.log", "1\n");
    Site.Result first = site.expect(1, FOLLOW + "; SELECT * FROM dst");
    site.file("in/b.log", "2\n");
    Site.Result retry = site.expect(1, FOLLOW + "; SELECT * FROM dst");

    assertThat(first.rows()).containsExactly("1");
    assertThat(first.counts()).containsExactly(102, 0, 101, 1, 1);
    assertThat(retry.err()).contains("bad.log", "101 of 1,101", "forager.reject.limit");
    assertThat(retry.loads().get(0).at("/held_back/0/file").asText()).endsWith("/in/bad.log");
    assertThat(site.run(FOLLOW, "--hiveconf", "forager.reject.limit=0.1").counts())
        .containsExactly(1000, 0, 0, 1000, 1000);
    assertThat(site.run("SELECT count(*) FROM dst; SELECT count(*) FROM dst_rejects").rows())
        .containsExactly("1002", "101");
  }

  @Test
  void aScriptStopsBeforeItDeletesAFileThatWasHeldBack() {
    site.file("bad.log", BAD);
    String script =
        """
        CREATE TABLE raw (n int); CREATE TABLE dst (n int); LOAD DATA INPATH '@/bad.log' INTO TABLE raw;
        SET forager.incremental=true; INSERT INTO dst SELECT * FROM raw; TRUNCATE TABLE raw\
        """;

    assertThat(site.expect(1, script).err()).contains("held back");
    assertThat(site.files("raw")).containsExactly("bad.log");
  }

  @Test
  void aScriptStopsBeforeItDeletesALineThatWaits() {
    site.file("a.log", "1\n2");
    String load = "SET forager.incremental=true; INSERT INTO dst SELECT * FROM raw;";
    site.run(
        "CREATE TABLE raw (n int); CREATE TABLE dst (n int); LOAD DATA INPATH '@/a.log' INTO TABLE raw");

    assertThat(site.expect(1, load + "DROP TABLE raw").err()).contains("waiting");
    assertThat(
            site.run(
                    load
                        + "SET forager.incremental.wait=0;"
                        + load
                        + "DROP TABLE raw; SELECT * FROM dst")
                .rows())
        .containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void underARunIdLaterStatementsWaitForTheFileThatWasHeldBack() {
    String job =
        FOLLOW
            + "; SET forager.incremental=false; CREATE TABLE total AS SELECT count(*) AS n FROM dst";
    site.file("in/bad.log", BAD);
    site.file("in/a.log", "1\n");
    site.expect(1, job, "--runId", "r");
    site.file("in/b.log", "2\n");
    site.expect(1, job, "--runId", "r");
    site.file("in/bad.log", "3\n");
    site.run(job, "--runId", "r");

    assertThat(site.run("SELECT * FROM total; SELECT count(*) FROM dst_rejects").rows())
        .containsExactly("3", "101");
  }

  @Test
  void aMultiInsertGoesOnWhenItsTablesHaveGotToDifferentLines() {
    site.file("in/day=1/a", "1\n");
    site.file("in/day=2/a", "2\n");
    String job =
        "SET forager.incremental=true; FROM raw INSERT INTO one SELECT n WHERE day = 1 INSERT INTO two SELECT n WHERE day = 2;";
    site.run(
        "CREATE EXTERNAL TABLE raw (n int) PARTITIONED BY (day int) LOCATION '@/in'; MSCK REPAIR TABLE raw;"
            + "CREATE TABLE one (n int); CREATE TABLE two (n int);"
            + job
            + "TRUNCATE TABLE two");

    assertThat(site.run(job + "SELECT * FROM one; SELECT * FROM two").rows())
        .containsExactly("1", "2");
  }

  @Test
  void aFilterOfVariablesAloneIsAFilterToo() {
    site.file("in/a", "1\n");
    site.run(FOLLOW + " WHERE '${mode}' = 'on'", "--mode=off");

    assertThat(site.expect(2, FOLLOW + " WHERE '${mode}' = 'on'", "--mode=on").err())
        .contains("filter");
  }

  @Test
  void aTemporaryTargetIsRefused() {
    site.file("in/a", "1\n");

    assertThat(site.expect(2, TABLES + "CREATE TEMPORARY TABLE step AS SELECT * FROM src").err())
        .contains("temporary");
  }

  @Test
  void aTableIsNotMadeFromAQueryWithoutAllItsFiles() {
    site.file("in/bad.log", BAD);

    assertThat(site.expect(1, TABLES + "CREATE TABLE made AS SELECT * FROM src").err())
        .contains("101 of 1,101");
    assertThat(site.run("SHOW TABLES").rows()).containsExactly("dst");
  }

  @Test
  void anEditedFileIsNamedWithAWayToGoOn() {
    site.file("in/a.log", "1\n2\n3\n4\n");
    site.run(FOLLOW);
    site.file("in/a.log", "1\n3\n4\n5\n");

    assertThat(site.expect(1, FOLLOW).err()).contains("a.log", "forager.incremental.edited");
    site.run(FOLLOW, "--hiveconf", "forager.incremental.edited=resume");
    assertThat(site.run("SELECT * FROM dst").rows())
        .containsExactlyInAnyOrder("1", "2", "3", "4", "5");
  }

  @Test
  void aCopiedWarehouseRemembersWhatItLoaded() throws IOException {
    String load =
        "SET forager.incremental=true; INSERT INTO dst SELECT * FROM raw; INSERT INTO dst SELECT n + 10 FROM more_raw; SELECT * FROM dst";
    site.file("a.log", "1\n");
    site.run(
        "CREATE TABLE raw (n int); CREATE TABLE dst (n int); LOAD DATA LOCAL INPATH '@/a.log' INTO TABLE raw;"
            + "CREATE TABLE more_raw AS SELECT * FROM raw;"
            + load);
    Site copy = new Site(Files.createDirectory(folder.resolve("copy")));
    try (Stream<Path> paths = Files.walk(site.warehouse())) {
      for (Path path : paths.toList()) {
        Files.copy(path, copy.warehouse().resolve(site.warehouse().relativize(path)));
      }
    }
    copy.file("warehouse/raw/a.log", "1\n2\n");

    assertThat(copy.run(load).rows()).containsExactlyInAnyOrder("1", "2", "11");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src WHERE n = ${day}",
        "src LATERAL VIEW explode(if(n = ${day}, array(1), NULL)) e AS x",
        "(SELECT n, n = ${day} AS wanted FROM src) s WHERE wanted",
        "src JOIN (SELECT ${day} AS d) days ON 1 = 1 AND n = d"
      })
  void aFilterWhoseVariableChangedIsRefused(String from) {
    String job = TABLES + "INSERT INTO dst SELECT n FROM " + from;
    site.file("in/a", "1\n2\n");
    site.run(job, "--day=1");

    assertThat(site.expect(2, job, "--day=2").err()).contains("forager.incremental.name");
    site.run(job, "--day=2", "--hiveconf", "forager.incremental.name=second");
    assertThat(site.run("SELECT * FROM dst").rows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aFilterMayNarrowButWidensOnlyWhenAsked() {
    site.file("in/a", "1\n2\n");
    site.run(FOLLOW + " WHERE n > 1");
    site.run(
        TABLES + "INSERT INTO dst SELECT s.N + ${step} FROM src s where N < 9 AND s.n > 1",
        "--step=0");
    site.file("in/b", "0\n");

    site.expect(2, FOLLOW);
    site.run(FOLLOW, "--hiveconf", "forager.incremental.continue=true");
    assertThat(site.run(FOLLOW + "; SELECT * FROM dst").rows()).containsExactlyInAnyOrder("0", "2");
  }

  @Test
  void aVariableThatOnlyChoosesPartitionsMayChange() {
    site.file("in/day=1/a", "1\n");
    site.file("in/day=2/a", "1\n");
    site.run(
        "CREATE EXTERNAL TABLE raw (n int) PARTITIONED BY (day int) LOCATION '@/in'; MSCK REPAIR TABLE raw");
    String job = TABLES + "INSERT INTO dst SELECT n * day FROM raw WHERE day = ${day} AND n > 0";

    Stream.of("1", "2", "1").forEach(day -> site.run(job, "--day=" + day));
    assertThat(site.run("SELECT * FROM dst").rows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aFilterOnTodayIsRefusedOnAnotherDayUnlessItDropsOnlyThePast() {
    site.file("in/a", "1\n");
    for (String comparison : List.of("=", ">=")) {
      String job =
          TABLES
              + "SET forager.incremental.name="
              + comparison
              + "; INSERT INTO dst SELECT * FROM src"
              + " WHERE date_add('2020-01-01', n) %s current_date".formatted(comparison);
      site.run(job, "--hiveconf", "hive.local.time.zone=-12:00");
      site.expect(comparison.equals("=") ? 2 : 0, job, "--hiveconf", "hive.local.time.zone=+14:00");
    }
  }

  @Test
  void aSourceUnderANewNameIsNotReadAgainInSilence() {
    String renamed = FOLLOW.replace("src", "renamed");
    site.file("in/a", "1\n");
    site.run(FOLLOW);
    site.file("in/b", "2\n");

    assertThat(site.expect(2, renamed).err())
        .contains("default.src", "forager.incremental.continue");
    site.run(renamed, "--hiveconf", "forager.incremental.continue=true");
    assertThat(site.run("SELECT * FROM dst").rows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void twoTablesOfOneScriptMayEachTakeTheirLinesOfOneFolder() {
    site.file("in/a", "1\n2\n");
    String job = FOLLOW + " WHERE n = 1;" + FOLLOW.replace("src", "other") + " WHERE n = 2";

    site.run(job);
    assertThat(site.run(job + "; SELECT * FROM dst").rows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aGuessedScriptLoadsASavedFileWholeButNoHalfLine() throws IOException {
    Path log = site.file("in/sizes.csv", "id,size\n1,100\n2,200");
    String script = site.command("guess", log.toString()).out();
    assertThat(site.run(script).counts()).endsWith(2);

    Files.writeString(log, "\n3,12", StandardOpenOption.APPEND);
    assertThat(site.run(script).counts()).endsWith(0);
    Files.writeString(log, "3456\n", StandardOpenOption.APPEND);
    assertThat(site.run(script + "SELECT size FROM sizes").rows())
        .containsExactlyInAnyOrder("100", "200", "123456");
  }
}

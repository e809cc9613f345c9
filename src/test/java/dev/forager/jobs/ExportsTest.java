package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.cli.Site;
import dev.forager.sql.Job;
import dev.forager.sql.syntax.Script;
import dev.forager.sql.syntax.ScriptArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportsTest {
  private static final String EXPORT =
      "INSERT OVERWRITE LOCAL DIRECTORY '@/out' SELECT n FROM src;";

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void makeSource() {
    site = new Site(folder);
    site.file("in/part-00000", "1,a\n2,\\N\n");
    site.run(
        "CREATE EXTERNAL TABLE src (n int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '@/in';");
  }

  @Test
  void filesHaveHivesDefaultFormatOrTheOneGiven() throws IOException {
    Site.Result result =
        site.run(
            """
            SET hive.default.fileformat=orc;
            CREATE TABLE dst (n int);
            FROM src
            INSERT OVERWRITE DIRECTORY '@/New %41; Ä/out' SELECT n, n, s, array(n, 3), NULL, INTERVAL '1' DAY
            INSERT INTO dst SELECT n
            INSERT OVERWRITE LOCAL DIRECTORY '@/csv' ROW FORMAT DELIMITED FIELDS TERMINATED BY '::' NULL DEFINED AS '-' SELECT *
            INSERT OVERWRITE DIRECTORY '@/json' ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' SELECT n AS id WHERE n = 1
            INSERT OVERWRITE DIRECTORY '@/none' SELECT n WHERE n > 5;
            """);

    assertThat(text("New %41; Ä/out").replace('\001', '|').replace('\002', ';'))
        .isEqualTo("1|1|a|1;3|\\N|1 00:00:00.000000000\n2|2|\\N|2;3|\\N|1 00:00:00.000000000\n");
    assertThat(text("csv")).isEqualTo("1::a\n2::-\n");
    assertThat(text("json")).isEqualTo("{\"id\":1}\n");
    assertThat(folder.resolve("none")).isEmptyDirectory();
    assertThat(result.loads())
        .extracting(load -> load.get("written").asInt())
        .containsExactly(2, 2, 2, 1, 0);
  }

  @Test
  void tablesCanReadTheBinaryFormats() {
    for (String format : List.of("ORC", "PARQUET", "AVRO", "SEQUENCEFILE")) {
      String script =
          """
          INSERT OVERWRITE DIRECTORY '@/FORMAT' STORED AS FORMAT SELECT * FROM src;
          CREATE TEMPORARY EXTERNAL TABLE back (n int, s string) STORED AS FORMAT LOCATION '@/FORMAT';
          SELECT * FROM back;
          """;
      assertThat(site.run(script.replace("FORMAT", format)).rows())
          .containsExactly("1\ta", "2\tNULL");
    }
  }

  @Test
  void theOutputOfAnyEngineIsReplaced() throws IOException {
    site.run(EXPORT);
    for (String name :
        List.of(
            "000000_0",
            ".000000_0.crc",
            "000001_0_copy_1.gz",
            "part-r-00000",
            "part-00003-1b2c-c000.snappy.orc",
            "_SUCCESS",
            "._SUCCESS.crc")) {
      site.file("out/" + name, "9\n");
    }

    Site.Result result = site.run(EXPORT);

    assertThat(names("out")).hasSize(1);
    assertThat(text("out")).isEqualTo("1\n2\n");
    assertThat(result.loads().getFirst().get("replaced").get("files").asInt()).isEqualTo(5);
  }

  @Test
  void aFolderThatHoldsAnythingElseIsLeftAsItWas() throws IOException {
    int number = 0;
    for (String other :
        List.of("notes.txt", ".profile", "202403_1.csv", "part-list.txt", "part-00001/a")) {
      String out = "out" + number++;
      site.file(out + "/000000_0", "9\n");
      site.file(out + "/" + other, "mine");
      String script = EXPORT.replace("out", out);

      assertThat(site.expect(1, script).err()).contains("it holds " + other.replace("/a", ""));
      assertThat(site.expect(1, script, "--preview").err()).contains("it holds");
      assertThat(names(out)).hasSize(2);
    }
    site.file("out", "mine");
    assertThat(site.expect(1, EXPORT).err()).contains("it is a file");
  }

  @Test
  void aFileThatComesDuringTheQueryStopsTheCommit() throws IOException {
    site.file("out/000000_0", "9\n");

    Site.Result result =
        site.expect(
            1,
            "INSERT OVERWRITE DIRECTORY '@/out' SELECT TRANSFORM (n) USING \"sh -c 'touch @/out/late; cat'\" FROM src;");

    assertThat(result.err()).contains("it holds late");
    assertThat(names("out")).containsExactly("000000_0", "late");
  }

  @Test
  void sourcesAndOtherTablesKeepTheirFiles() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"));
    site.file("days/d=1/000000_0", "7\n");
    site.run(
        """
        CREATE TABLE loaded AS SELECT n FROM src;
        CREATE EXTERNAL TABLE days (n int) PARTITIONED BY (d int) LOCATION '@/days';
        ALTER TABLE days ADD PARTITION (d=1);
        """);

    for (String path : List.of("in", "link", "in/sub")) {
      assertThat(site.expect(1, EXPORT.replace("out", path)).err())
          .contains("the statement reads it");
    }
    assertThat(site.expect(1, "INSERT OVERWRITE DIRECTORY '@/link' SELECT 1;").err())
        .contains("rows of table default.src");
    assertThat(site.expect(1, EXPORT.replace("out", "days/d=1")).err())
        .contains("rows of partition d=1");
    assertThat(site.expect(1, EXPORT.replace("out", "warehouse/loaded")).err())
        .contains("folder of a table");
    assertThat(names("in")).containsExactly("part-00000");

    // A partition that is not registered yet is no table's.
    site.run(EXPORT.replace("out", "days/d=2").repeat(2) + "ALTER TABLE days ADD PARTITION (d=2);");
    assertThat(site.run("SELECT n FROM days;").rows()).containsExactlyInAnyOrder("7", "1", "2");
  }

  @Test
  void twoPartsOfAStatementCannotShareAFolder() {
    for (String second : List.of("out/", "out/sub")) {
      String script =
          "FROM src INSERT OVERWRITE DIRECTORY '@/out' SELECT n INSERT OVERWRITE LOCAL DIRECTORY '@/"
              + second
              + "' SELECT s;";
      assertThat(site.expect(2, script).err()).contains("another part");
    }
  }

  @Test
  void rejectedLinesAreCountedAndKept() {
    site.file("in/part-00001", "bad,x\n");

    Site.Result result = site.run(EXPORT);

    assertThat(result.counts()).containsExactly(3, 0, 1, 2, 2);
    assertThat(result.err())
        .startsWith("local directory '" + folder + "/out': wrote 2 rows")
        .contains("FROM default.export_rejects WHERE");
    assertThat(site.run("SELECT line FROM export_rejects;").rows()).containsExactly("bad,x");
  }

  @Test
  void aJobThatIsOnePipelineCannotBeLocal() {
    Job job = Job.check(Script.of(EXPORT).statements(ScriptArguments.NONE));

    assertThatThrownBy(() -> job.checkOnePipeline("INSERT"))
        .hasMessageContaining("Leave out LOCAL");
  }

  @Test
  void previewsAndFailuresWriteNothing() throws IOException {
    assertThat(site.run(EXPORT, "--preview").out()).contains("would get 2 rows");
    site.expect(1, EXPORT.replace("SELECT n", "SELECT TRANSFORM (n) USING 'false'"));
    assertThat(folder.resolve("out")).doesNotExist();

    site.run(EXPORT);
    Files.delete(folder.resolve("in/part-00000"));
    assertThat(site.expect(1, EXPORT).err()).contains("the source has no lines");
    assertThat(text("out")).isEqualTo("1\n2\n");
  }

  @Test
  void aRetryOfARunDoesNotExportAgain() throws IOException {
    site.run(EXPORT, "--runId", "r");
    site.file("in/part-00001", "3,c\n");

    Site.Result retry = site.run(EXPORT, "--runId", "r");

    assertThat(retry.loads().getFirst().get("status").asText()).isEqualTo("already_committed");
    assertThat(retry.counts()).containsExactly(2, 0, 0, 2, 2);
    assertThat(names("out")).hasSize(2).contains(".forager-export");
    site.run(EXPORT);
    assertThat(text("out").lines()).containsExactlyInAnyOrder("1", "2", "3");
  }

  private List<String> names(String directory) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(directory))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  /** It reads hidden entries too, so it fails on any leftover. */
  private String text(String directory) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names(directory)) {
      text.append(Files.readString(folder.resolve(directory).resolve(name)));
    }
    return text.toString();
  }
}

package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What statements that remove files must leave alone. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OverwritesTest {
  private static final String COMMAS = "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','";

  private Path root;
  private Site site;

  @BeforeAll
  void open(@TempDir Path folder) {
    root = folder;
    site = new Site(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "below, out/raw/a.log, out/raw",
    "same, out/part-1, out",
    "file, out/part-1, out/part-1",
    "glob, out/part-1, o*/part-*",
    "above, out/part-1, ."
  })
  void anOverwriteKeepsItsInput(String name, String file, String location) {
    Path input = site.file(name + "/" + file, "1\n");
    assertThat(overwrite(name, location).err()).contains("input from table default.src", file);
    assertThat(input).hasContent("1");
  }

  @Test
  void linksDoNotHideTheInput() throws IOException {
    Path input = site.file("links/out/part-1", "1\n");
    Path links = root.resolve("links");
    Files.createSymbolicLink(links.resolve("folder"), Path.of("out"));
    Files.createSymbolicLink(
        Files.createDirectories(links.resolve("in/deep")).resolve("a"),
        Path.of("../../folder/part-1"));
    overwrite("links", "folder");
    overwrite("links", "in");
    assertThat(input).hasContent("1");

    Path far = site.file("through/far/a", "1\n").getParent();
    Path link = Files.createDirectory(root.resolve("through/out")).resolve("raw");
    Files.createSymbolicLink(link, far);
    overwrite("through", "out/raw");
    assertThat(link).isSymbolicLink();
  }

  @Test
  void aSourceThatTheOverwriteCannotReachIsNoObstacle() {
    site.file("hidden/_raw/a", "1\n");
    String load = "INSERT OVERWRITE TABLE hidden SELECT * FROM src;";
    assertThat(
            site.run(
                    """
                    CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION '@/hidden/_raw';
                    CREATE EXTERNAL TABLE hidden (n int) LOCATION '@/hidden';\
                    """
                        + load
                        + load
                        + "SELECT * FROM hidden;")
                .rows())
        .containsExactly("1");
  }

  @Test
  void aTableInsideAnotherOutlivesEveryStatementOnThatOne() {
    site.run(
        """
        CREATE DATABASE nest; CREATE TABLE nest.shell (n int) LOCATION '@/shell';
        CREATE EXTERNAL TABLE nest.kernel (n int) LOCATION '@/shell/raw';\
        """);
    Path log = site.file("shell/raw/a", "1\n");
    site.file("new.log", "2\n");
    for (String statement :
        List.of(
            "INSERT OVERWRITE TABLE nest.shell VALUES (2)",
            "LOAD DATA LOCAL INPATH '@/new.log' OVERWRITE INTO TABLE nest.shell",
            "TRUNCATE TABLE nest.shell",
            "DROP TABLE nest.shell",
            "DROP DATABASE nest CASCADE")) {
      assertThat(site.expect(1, statement).err()).contains("table nest.kernel");
    }
    site.run(
        "ALTER TABLE nest.shell SET TBLPROPERTIES ('EXTERNAL'='TRUE'); DROP DATABASE nest CASCADE;");
    assertThat(log).hasContent("1");
  }

  @Test
  void soDoTemporaryTablesPartitionsAndRawFilesInTheSameFolder() {
    Path log = site.file("unread/raw/a.log", "1\n");
    site.run(
        """
        CREATE EXTERNAL TABLE unread (n int) LOCATION '@/unread';
        CREATE EXTERNAL TABLE twin (n int) LOCATION '@/unread/raw';\
        """);
    String overwrite = "INSERT OVERWRITE TABLE %s VALUES (2);";
    assertThat(
            site.expect(
                    1,
                    "CREATE TEMPORARY EXTERNAL TABLE tmp (n int) LOCATION '@/unread/r*/*.log';"
                        + overwrite.formatted("unread"))
                .err())
        .contains("table default.tmp");

    assertThat(
            site.expect(
                    1,
                    """
                    CREATE EXTERNAL TABLE days (n int) PARTITIONED BY (k int);
                    ALTER TABLE days ADD PARTITION (k=1) LOCATION '@/unread/raw';\
                    """
                        + overwrite.formatted("twin"))
                .err())
        .contains("partition k=1 of default.days");
    assertThat(log).hasContent("1");
  }

  @Test
  void aDroppedPartitionLeavesTheFilesOfOthers() {
    Path log = site.file("warehouse/parts/k=a/raw/a", "7\n");
    assertThat(
            site.run(
                    """
                    CREATE TABLE parts (n int) PARTITIONED BY (k string) TBLPROPERTIES ('external.table.purge'='true');
                    CREATE EXTERNAL TABLE lodger (n int) LOCATION '@/warehouse/parts/k=a/raw';
                    INSERT INTO parts PARTITION (k) VALUES (1, 'a'), (2, 'b');
                    ALTER TABLE parts ADD PARTITION (k='latest') LOCATION 'k=b';
                    ALTER TABLE parts DROP PARTITION (k='a'), PARTITION (k='latest');
                    SELECT * FROM parts;\
                    """)
                .rows())
        .containsExactly("2\tb");
    assertThat(site.files("parts")).hasSize(2);
    assertThat(log).hasContent("7");

    assertThat(
            site.expect(
                    1,
                    """
                    ALTER TABLE parts ADD PARTITION (k='a') LOCATION 'k=a/raw';
                    DROP TABLE parts;\
                    """)
                .err())
        .contains("table default.lodger");
  }

  @ParameterizedTest
  @CsvSource({
    "counted, orc, true",
    "orc, orc, false",
    "text, textfile, false",
    "pq, parquet, false"
  })
  void aLateLineDoesNotReplaceItsDay(String name, String format, boolean counted) {
    String table = "late_" + name;
    String job =
        """
        CREATE TEMPORARY EXTERNAL TABLE src (n int, day string) %s LOCATION '@/%2$s';
        CREATE TABLE IF NOT EXISTS %2$s (n int) PARTITIONED BY (day string) STORED AS %3$s;
        INSERT OVERWRITE TABLE %2$s PARTITION (day) SELECT * FROM src;\
        """
            .formatted(COMMAS, table, format);
    site.file(table + "/a", "1,big\n".repeat(101) + "1,small\n".repeat(100));
    site.run(
        job
            + (counted
                ? ""
                : "ALTER TABLE %1$s PARTITION (day='big') SET SERDEPROPERTIES ('a'='b'); ALTER TABLE %1$s PARTITION (day='small') SET SERDEPROPERTIES ('a'='b');"
                    .formatted(table)));

    site.file(table + "/a", "2,big\n" + "2,next\n".repeat(100));
    assertThat(site.expect(1, job).err()).contains("day=big", "forager.allow.empty");
    site.file(table + "/a", "2,small\n" + "2,next\n".repeat(100));
    Site.Result small = site.run(job);
    assertThat(small.err()).contains(counted ? "Replaced 100 rows in 1 file" : "Replaced 1 file");
    assertThat(small.loads().get(0).at("/replaced/rows").asText())
        .isEqualTo(counted ? "100" : "null");

    site.file(table + "/a", "2,big\n" + "2,next\n".repeat(100));
    assertThat(
            site.run("SET forager.allow.empty=true;" + job + "SELECT count(*) FROM " + table)
                .rows())
        .containsExactly("102");
  }

  @Test
  void aTableMayShrinkOnlyThePartitionsOfItsOwnThatItRead() {
    site.file("self/a", "0,a\n0,b\n" + "1,a\n1,b\n".repeat(200));
    site.run(
        """
        CREATE TEMPORARY EXTERNAL TABLE src (n int, day string) %s LOCATION '@/self';
        CREATE TABLE self (n int) PARTITIONED BY (day string);
        INSERT INTO self PARTITION (day) SELECT * FROM src;\
        """
            .formatted(COMMAS));
    String overwrite = "INSERT OVERWRITE TABLE self PARTITION (day) ";
    assertThat(
            site.expect(1, overwrite + "SELECT n, if(n = 0, 'a', 'b') FROM self WHERE day = 'b'")
                .err())
        .contains("day=a");
    assertThat(
            site.run(
                    overwrite
                        + "SELECT * FROM self WHERE n = 0 OR day = 'b'; SELECT count(*) FROM self")
                .rows())
        .containsExactly("202");
  }

  @CanIgnoreReturnValue
  private Site.Result overwrite(String name, String source) {
    Site.Result result =
        site.expect(
            1,
            """
            CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION '@/%1$s/%2$s';
            CREATE EXTERNAL TABLE IF NOT EXISTS to_%1$s (n int) LOCATION '@/%1$s/out';
            INSERT OVERWRITE TABLE to_%1$s SELECT * FROM src;\
            """
                .formatted(name, source));
    assertThat(result.err()).contains("the statement's input");
    return result;
  }
}

package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What counts towards the reject limits, and what the summary counts and names. */
class AccountingTest {
  private static final String TABLES =
      """
      CREATE TEMPORARY EXTERNAL TABLE src (n int, a string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '@/in';
      CREATE TABLE IF NOT EXISTS dst (n int, a string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
      """;

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void makeSite() {
    site = new Site(folder);
  }

  @Test
  void unwritableRowsCountAlsoWhenAFilterMadeThemFew() {
    String overwrite = TABLES + "INSERT OVERWRITE TABLE dst SELECT * FROM src WHERE n = ";
    site.file("in/a", "1|fine\n".repeat(50) + "2|a,b\n");
    site.run(overwrite + 1);

    assertThat(site.expect(1, overwrite + 2).err()).contains("1 of 1 rows", "delimiter");
    assertThat(site.run("SELECT count(*) FROM dst").rows()).containsExactly("50");
    site.run(overwrite + 2, "--hiveconf", "forager.reject.limit=1");
  }

  @Test
  void unwritableRowsAndRejectedLinesCountTogether() {
    site.file("in/a", "1|fine\n2|fine\n3|a,b\nbad\nbad\n");

    site.expect(1, TABLES + "INSERT INTO dst SELECT * FROM src");
    assertThat(site.files("dst")).isEmpty();
  }

  @Test
  void skippedLinesAreNoPartOfALimit() {
    site.file("in/a", "n|a\n\n1|fine\nbad\nbad\n");
    String job =
        TABLES
            + "ALTER TABLE src SET TBLPROPERTIES ('skip.header.line.count'='1'); INSERT INTO dst SELECT * FROM src";

    assertThat(site.expect(1, job).err()).contains("2 of 3 lines");
    site.expect(1, job, "--hiveconf", "forager.reject.limit=0.5");
  }

  @Test
  void aLookupTablesLinesAreNotTheLoadsButItsRejectsAreKept() {
    site.file("in/a", "1|x\n");
    site.file("dim/a", "1\n2\n3\nbad\n");
    String job =
        TABLES
            + "CREATE EXTERNAL TABLE IF NOT EXISTS dim (n int) LOCATION '@/dim';"
            + "INSERT INTO dst SELECT src.* FROM src JOIN dim ON src.n = dim.n";
    site.run(job);
    Site.Result result = site.run(job);

    assertThat(result.counts()).containsExactly(1, 0, 0, 1, 1);
    assertThat(result.err()).contains("lookup table default.dim, 1 of 4 lines");
    assertThat(site.run("SELECT line FROM dst_rejects").rows()).containsExactly("bad", "bad");
  }

  @Test
  void aPartitionThatKeptTheOldRegexIsNamed() {
    site.file("in/day=1/a", "1-x\n");
    String load = "CREATE TABLE IF NOT EXISTS dst (n int); INSERT INTO dst SELECT n FROM raw";
    site.run(
        """
        CREATE EXTERNAL TABLE raw (n int) PARTITIONED BY (day string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
        WITH SERDEPROPERTIES ('input.regex'='([0-9]+)') LOCATION '@/in'; MSCK REPAIR TABLE raw;
        ALTER TABLE raw SET SERDEPROPERTIES ('input.regex'='([0-9]+)-.')\
        """);
    String remedy = "ALTER TABLE default.raw PARTITION (day='1') SET SERDEPROPERTIES";

    assertThat(site.expect(1, load).err()).contains("another input.regex", remedy);
    assertThat(site.run(remedy + "('input.regex'='([0-9]+)-.');" + load).counts()).endsWith(1);
  }

  @Test
  void aLineOfBareTabsIsARowHoweverTheTabIsSpelled() {
    site.file("in/a", "\t\n");
    for (String tab : List.of("\\t", "9")) {
      assertThat(site.run(TABLES.replace("'|'", "'" + tab + "'") + "SELECT * FROM src").rows())
          .containsExactly("NULL\t");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"@/in", "@/in/*.log"})
  void aFileWhoseNameIsNotTextIsNamed(String location) throws IOException, InterruptedException {
    site.file("in/a.log", "1|x\n");
    Process shell =
        new ProcessBuilder("sh", "-c", "echo '2|y' > \"$(printf 'in/caf\\351.log')\"")
            .directory(folder.toFile())
            .start();
    assertThat(shell.waitFor()).isZero();

    assertThat(site.expect(1, TABLES.replace("@/in", location) + "SELECT * FROM src").err())
        .contains("caf%E9.log", "Rename");
  }
}

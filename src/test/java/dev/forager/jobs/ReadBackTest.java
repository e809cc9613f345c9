package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one statement writes, the next one reads. */
class ReadBackTest {
  @TempDir static Path folder;

  private final Site site = new Site(folder);

  @Test
  void rowsThatLookLikeBlankLinesOrCommentsSurviveATextTable() {
    Site.Result result =
        site.run(
            """
            SET forager.comment.prefix=#;
            CREATE TABLE tags (tag string);
            INSERT INTO tags VALUES (''), (' '), ('#tea'), (NULL);
            CREATE TABLE sheet (a int, b int) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
            INSERT INTO sheet VALUES (NULL, NULL);
            SELECT * FROM tags;
            SELECT * FROM sheet\
            """);

    assertThat(result.rows()).containsExactly("", " ", "#tea", "NULL", "NULL\tNULL");
  }

  @Test
  void aRecordDelimiterThatIsSetHoldsForRawFilesOnly() {
    site.file("raw.txt", "1,a~~2,b");

    Site.Result result =
        site.run(
            """
            SET textinputformat.record.delimiter=~~;
            CREATE TABLE records (n int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
            LOAD DATA LOCAL INPATH '@/raw.txt' INTO TABLE records;
            INSERT INTO records SELECT n + 2, s FROM records;
            SELECT * FROM records\
            """);

    assertThat(result.rows()).containsExactlyInAnyOrder("1\ta", "2\tb", "3\ta", "4\tb");
  }

  @Test
  void anAvroTableTakesAnyDatabaseNameAndXz() {
    Site.Result result =
        site.run(
            """
            SET hive.exec.compress.output=true; SET avro.output.codec=xz;
            CREATE DATABASE `2024logs`;
            CREATE TABLE `2024logs`.t STORED AS AVRO AS SELECT 7 AS n;
            SELECT * FROM `2024logs`.t\
            """);

    assertThat(result.rows()).containsExactly("7");
  }

  @Test
  void anRcFileRefusesTheCodecThatWouldLoseItsRows() {
    Site.Result result =
        site.expect(
            2,
            """
            SET hive.exec.compress.output=true;
            SET mapred.output.compression.codec=org.apache.hadoop.io.compress.BZip2Codec;
            CREATE TABLE lost STORED AS RCFILE AS SELECT 7 AS n\
            """);

    assertThat(result.err()).contains("reads back as empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "rcfile"})
  void smallNumbersSurviveAndAHeaderCountEatsNoRow(String format) {
    Site.Result result =
        site.run(
            """
            CREATE TABLE small_%1$s STORED AS %1$s TBLPROPERTIES ('skip.header.line.count'='1')
              AS SELECT -7Y AS t, array(300S) AS s;
            SELECT * FROM small_%1$s\
            """
                .formatted(format));

    assertThat(result.rows()).containsExactly("-7\t[300]");
  }

  @Test
  void aSequenceFileWhoseReadersWouldSkipARowIsRefused() {
    Site.Result result =
        site.expect(
            2,
            "CREATE TABLE seq STORED AS SEQUENCEFILE"
                + " TBLPROPERTIES ('skip.header.line.count'='1') AS SELECT 1 AS n");

    assertThat(result.err()).contains("skip.header.line.count");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro"})
  void aTimeKeepsItsWallClockInAnotherZoneOrIsUnwritable(String format) {
    TimeZone original = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
      Site.Result written =
          site.run(
              """
              CREATE TABLE times_%1$s (t timestamp) STORED AS %1$s;
              INSERT INTO times_%1$s
                VALUES ('2021-03-14 01:30:00'), ('2021-03-14 02:30:00'), ('2021-11-07 01:30:00')\
              """
                  .formatted(format));
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));

      assertThat(written.loads().get(0).get("unwritable").asInt()).isOne();
      assertThat(site.run("SELECT * FROM times_" + format).rows())
          .containsExactly("2021-03-14 01:30:00", "2021-11-07 01:30:00");
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void aUnionColumnIsRefusedByName() {
    Site.Result result =
        site.expect(2, "CREATE TABLE mixed (u uniontype<int,string>); SELECT * FROM mixed");

    assertThat(result.err()).contains("uniontype<int,string>");
  }
}

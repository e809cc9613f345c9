package dev.forager.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that Hive takes in another sense than their author's. */
class ScriptTrapsTest {
  private static final String MONTHS = "CREATE TABLE t (n int) PARTITIONED BY (m string);";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\x01'            | Write \\001.
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\1'              | Write \\001.
          ROW FORMAT DELIMITED FIELDS TERMINATED BY 'a\\01'            | Write \\001.
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\376'            | Write '-2' for that one byte
          ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY '\\f'    | Write \\014.
          ROW FORMAT DELIMITED NULL DEFINED AS '\\N'                   | Write \\\\N
          ROW FORMAT SERDE 's' WITH SERDEPROPERTIES ('separatorChar'='\\x1F') | Write \\037.
          TBLPROPERTIES ('textinputformat.record.delimiter'='\\u1e')   | Write \\036.
          TBLPROPERTIES ('forager.incremantal'='true')                 | no setting forager.incremantal
          """)
  void refusesWhatWouldBeMisread(String clause, String message) {
    assertThat(site.expect(2, "CREATE TABLE t (a string) " + clause).err()).contains(message);
  }

  @Test
  void takesTheEscapesThatHiveQlHas() {
    site.file("in/a", "a\u0001\u0002\t|\\x\0b\n");

    assertThat(
            site.run(
                    """
                    CREATE TEMPORARY EXTERNAL TABLE t (a string, b string) ROW FORMAT DELIMITED
                    FIELDS TERMINATED BY '\\001\\u0002\\t\\|\\\\x\\0' LOCATION '@/in'; SELECT * FROM t\
                    """)
                .rows())
        .containsExactly("a\tb");
  }

  @Test
  void aStringKeyKeepsTheZeroOfAnUnquotedValue() {
    String load = "INSERT OVERWRITE TABLE t PARTITION (m=${month}) VALUES (1); SHOW PARTITIONS t";

    assertThat(site.run(MONTHS + load, "--month=08").rows()).containsExactly("m=08");

    site.run(load, "--month=9");
    assertThat(site.expect(2, load, "--month=09").err()).contains("'09' or '9'");
    assertThat(site.expect(2, "ALTER TABLE t DROP PARTITION (m=09)").err()).contains("'09' or '9'");
  }

  @Test
  void aNumberComparesAsOneWithAStringKey() {
    String script =
        MONTHS
            + "ALTER TABLE t ADD PARTITION (m='2') PARTITION (m='10') PARTITION (m='09') PARTITION (m='x');"
            + "ALTER TABLE t DROP PARTITION (m < 9); SHOW PARTITIONS t";

    assertThat(site.run(script).rows()).containsExactly("m=09", "m=10", "m=x");
  }

  @Test
  void aCopyOfADefinitionReadsFilesAsItsModelDoes() {
    site.file("in/a", "left;right\na;b\n");
    String script =
        """
        CREATE TABLE model (a string, b string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
        TBLPROPERTIES ('separatorChar'=';', 'skip.header.line.count'='1');
        CREATE EXTERNAL TABLE copy LIKE model LOCATION '@/in'; SELECT * FROM copy\
        """;

    assertThat(site.run(script).rows()).containsExactly("a\tb");
  }

  @Test
  void quotesAreNoPartOfARecordDelimiter() {
    site.file("in/a", "a|b");
    String script =
        "SET textinputformat.record.delimiter='|'; CREATE TEMPORARY EXTERNAL TABLE t (a string) LOCATION '@/in'; SELECT * FROM t";

    assertThat(site.run(script).rows()).containsExactly("a", "b");
  }

  @Test
  void setTakesEverySettingThatTheManualNames() throws IOException {
    Pattern setting = Pattern.compile("(?<=`|SET )forager(\\.[a-z]+)+");
    Set<String> names = new TreeSet<>();
    try (Stream<Path> pages = Files.list(Path.of("docs"))) {
      for (Path page : pages.filter(Files::isRegularFile).toList()) {
        setting
            .matcher(Files.readString(page))
            .results()
            .forEach(found -> names.add(found.group()));
      }
    }
    site.run(
        names.stream()
            .map(name -> "'" + name + "'='1'")
            .collect(joining(",", "CREATE TABLE t (n int) TBLPROPERTIES (", ")")));
    // The first takes no number, and the manual says that the others are for tables alone.
    names.removeAll(Set.of("forager.bad.lines", "forager.created.by", "forager.json.keep.case"));

    assertThat(names).contains("forager.field.least");
    site.run(names.stream().map(name -> "SET " + name + "=1;").collect(joining()));
  }

  @Test
  void aShortLineIsPaddedFromTheNumberOfFieldsThatIsSet() {
    site.file("in/a", "a\n");
    String script =
        "SET forager.field.least=1; CREATE TEMPORARY EXTERNAL TABLE t (a string, b string) LOCATION '@/in'; SELECT * FROM t";

    assertThat(site.run(script).rows()).containsExactly("a\tNULL");
  }

  @Test
  void aTableThatTheMetastoreCannotHoldIsRefusedBeforeItsLoad() {
    String create = "CREATE TABLE t TBLPROPERTIES ('%s'='1') AS SELECT 1 AS n";

    assertThat(site.expect(1, create.formatted("p".repeat(257))).err())
        .contains("name of the property", "at most 256");
    site.run(create.formatted("p"));
  }

  @Test
  void aRejectsTableDoesNotOwnOlderFilesInItsFolder() {
    Path older = site.file("warehouse/t_rejects/old", "1\n");
    site.file("in/a", "1\n2\nbad\n");

    site.run(
        """
        CREATE TEMPORARY EXTERNAL TABLE raw (n int) LOCATION '@/in';
        CREATE TABLE t AS SELECT * FROM raw; DROP TABLE t_rejects\
        """);

    assertThat(older).exists();
  }

  @Test
  void aTableOwnsOnlyTheFolderThatWasLookedInto() {
    Path older = site.file("warehouse/d.db/t/old", "1\n");

    site.run(
        "CREATE DATABASE d LOCATION '@/warehouse/other'; CREATE TABLE d.t (n int); DROP TABLE d.t");

    assertThat(older).exists();
  }
}

package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Several branches of a multi-insert that write one table. */
class SharedTargetsTest {
  private Site site;

  @BeforeEach
  void makeTables(@TempDir Path folder) {
    site = new Site(folder);
    site.file("in/a", "1,a\n2,b\n");
    site.run(
        """
        CREATE EXTERNAL TABLE src (n int, k string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '@/in';
        CREATE TABLE dst (n int) PARTITIONED BY (k string) STORED AS ORC;
        INSERT INTO dst VALUES (0, 'a'), (0, 'b'), (0, 'c');
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          OVERWRITE TABLE dst SELECT n, k | OVERWRITE TABLE dst SELECT n + 2, k | a1 a3 b2 b4 c0
          INTO dst SELECT n, k | INTO dst PARTITION (k='a') SELECT n + 2 | a0 a1 a3 a4 b0 b2 c0
          INTO dst PARTITION (k='a') SELECT n | OVERWRITE TABLE dst PARTITION (k='a') SELECT n + 2 | a1 a2 a3 a4 b0 c0
          OVERWRITE TABLE dst PARTITION (k='a') SELECT n + 2 | INTO dst SELECT n, k | a1 a3 a4 b0 b2 c0
          INTO dst SELECT n, k | OVERWRITE TABLE dst SELECT n + 2, k WHERE n = 2 | a0 a1 b2 b4 c0
          OVERWRITE TABLE dst SELECT n, k | INTO dst PARTITION (k='c') SELECT n | a1 b2 c0 c1 c2
          OVERWRITE TABLE dst SELECT n, k | OVERWRITE TABLE dst PARTITION (k='c') SELECT n WHERE n > 5 | a1 b2
          OVERWRITE TABLE dst PARTITION (k='c') IF NOT EXISTS SELECT n | INTO dst SELECT n, k | a0 a1 b0 b2 c0
          """)
  void anOverwriteReplacesOnlyWhatWasThereAndOnlyWhereItWrites(
      String first, String second, String rows) {
    String script = "FROM src INSERT " + first + " INSERT " + second + ";";

    assertThat(site.run(script, "--runId", "r").loads()).hasSize(1);
    site.run(script, "--runId", "r");

    assertThat(rows()).containsExactly(rows.split(" "));
  }

  @Test
  void staticValuesKeepTheirSpellingAndEmptyPartitionsAreMade() {
    Site.Result result =
        site.run(
            """
            CREATE TABLE t (n int) PARTITIONED BY (k string, d date, m int);
            FROM src
            INSERT INTO t PARTITION (k='it\\'s \\\\n', d='2024-3-1', m=08) SELECT n
            INSERT INTO t PARTITION (k='empty', d='2024-03-02', m=1) SELECT n WHERE n > 5
            INSERT OVERWRITE TABLE t SELECT n, k, NULL, n WHERE n = 1;
            SHOW PARTITIONS t;
            """);

    assertThat(result.loads()).hasSize(1);
    assertThat(result.rows())
        .containsExactly(
            "k=a/d=__HIVE_DEFAULT_PARTITION__/m=1",
            "k=empty/d=2024-03-02/m=1",
            "k=it%27s %5Cn/d=2024-03-01/m=8");
  }

  @Test
  void aTableWithoutPartitionsMayOverwriteItselfTwice() {
    String script =
        """
        CREATE TABLE t AS SELECT n FROM src;
        FROM t INSERT OVERWRITE TABLE t SELECT n * 10 INSERT OVERWRITE TABLE t SELECT count(*);
        SELECT n FROM t;
        """;

    assertThat(site.run(script).rows()).containsExactlyInAnyOrder("10", "20", "2");
  }

  @Test
  void branchesOfAnIncrementalLoadShareTheirCheckpoint() {
    String script =
        """
        SET forager.incremental=true;
        FROM src INSERT INTO dst PARTITION (k='x') SELECT n WHERE n % 2 = 1
                 INSERT INTO dst PARTITION (k='y') SELECT n WHERE n % 2 = 0;
        """;
    site.run(script);
    site.file("in/b", "3,a\nbad,a\n");

    assertThat(site.run(script).counts()).containsExactly(2, 0, 1, 1, 1);
    site.run(script);

    assertThat(rows()).containsExactly("a0", "b0", "c0", "x1", "x3", "y2");
  }

  private List<String> rows() {
    return site.run("SELECT concat(k, n) FROM dst;").rows().stream().sorted().toList();
  }
}

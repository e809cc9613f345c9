package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole loads, through the pipeline and the embedded metastore. */
public class LoadsTest {
  public static final String TABLES =
      """
      CREATE EXTERNAL TABLE src (n int, k string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '::'
      LOCATION '@/in';
      CREATE TABLE dst (n int) PARTITIONED BY (k string) STORED AS ORC;
      """;
  public static final String APPEND = "INSERT INTO dst PARTITION (k) SELECT * FROM src;";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @Test
  void everyLineIsAccountedFor() {
    site.file("in/a", "1::x\n2::y\n\nabc::\033[2J\n3::x\n");

    Site.Result result = site.run(TABLES + APPEND + "SELECT * FROM dst");

    assertThat(result.rows()).containsExactly("1\tx", "3\tx", "2\ty");
    assertThat(result.counts()).containsExactly(5, 1, 1, 3, 3);
    assertThat(result.loads().get(0).get("partitions")).hasToString("[\"k=x\",\"k=y\"]");
    assertThat(result.err()).contains("a:4", "dst_rejects").doesNotContain("\033");
    assertThat(site.run("SELECT byte_offset, line FROM dst_rejects").rows())
        .containsExactly("11\tabc::\033[2J");
  }

  @Test
  void aSplitFileGivesEachRowOnceAndOneFileAPartition() {
    String padding = "0".repeat(60);
    site.file(
        "in/a",
        IntStream.range(0, 300_000)
            .mapToObj(n -> (n == 250_000 ? "bad" : padding + n + "::p" + n % 3) + "\n")
            .collect(Collectors.joining()));

    Site.Result result = site.run(TABLES + APPEND + "SELECT n FROM dst", "--targetParallelism=4");

    assertThat(result.counts()).containsExactly(300_000, 0, 1, 299_999, 299_999);
    assertThat(result.err()).contains("a:250001");
    assertThat(result.rows().stream().mapToInt(Integer::parseInt).sorted().toArray())
        .isEqualTo(IntStream.range(0, 300_000).filter(n -> n != 250_000).toArray());
    assertThat(site.files("dst")).hasSize(3);
    assertThat(site.run("SELECT count(*) FROM src").rows()).containsExactly("299999");
  }

  @Test
  void theWrongFormatKeepsItsRejectsAndCommitsNothing() {
    site.file("in/a", "1::x\n");
    site.run(TABLES + APPEND);
    site.file("in/a", "2::x\nnot\nthis format\n");

    Site.Result result = site.expect(1, APPEND.replace("INTO", "OVERWRITE TABLE"));

    assertThat(result.counts()).containsExactly(3, 0, 2, 1, 0);
    assertThat(site.run("SELECT n FROM dst; SELECT count(*) FROM dst_rejects").rows())
        .containsExactly("1", "2");
  }

  @Test
  void aFailedTaskIsReportedAndLeavesNoTableOrStaging() {
    site.file("in/a", "1::x\n2::y\n");

    Site.Result result =
        site.expect(
            1, TABLES + "CREATE TABLE made AS SELECT n FROM src WHERE assert_true(n < 2) IS NULL");

    assertThat(result.err()).contains("line 4", "assert_true");
    assertThat(result.loads().get(0).get("status").asText()).isEqualTo("failed");
    assertThat(site.run("SHOW TABLES").rows()).containsExactly("dst", "src");
    assertThat(site.files("made")).isEmpty();
    site.run("CREATE TABLE made AS SELECT n FROM src");
    site.expect(1, "CREATE TABLE made AS SELECT n FROM src");
    assertThat(site.run("CREATE TABLE IF NOT EXISTS made AS SELECT 9; SELECT * FROM made").rows())
        .containsExactly("1", "2");
  }

  @Test
  void valuesAndColumnListsAreConvertedCellByCell() {
    Site.Result result =
        site.run(
            """
            CREATE TABLE t (a string, b decimal(4,1), c int) PARTITIONED BY (m int) STORED AS ORC;
            INSERT INTO t PARTITION (m='08') VALUES (2, '1.25', NULL), (1.5, 3, 4);
            INSERT INTO t PARTITION (m) (c, a) SELECT 7, 'x', 9;
            INSERT OVERWRITE TABLE t PARTITION (m=8) IF NOT EXISTS SELECT 'no', 0, 0;
            SELECT * FROM t\
            """);

    assertThat(result.rows()).containsExactly("2\t1.3\tNULL\t8", "1.5\t3.0\t4\t8", "x\tNULL\t7\t9");
  }

  @Test
  void aPartitionKeyInTheWrongPlaceIsRefused() {
    site.file("in/a", "1::x\n");

    assertThat(site.expect(2, TABLES + "INSERT INTO dst PARTITION (k) SELECT k, n FROM src").err())
        .contains("n would become the partition key k");
  }

  @Test
  void aMultiInsertReadsOnceAndReportsEachTarget() {
    site.file("in/a", "1::x\n2::y\n3::y\nbad\n");

    Site.Result result =
        site.run(
            TABLES
                + """
                CREATE TABLE total (c bigint);
                FROM src INSERT INTO dst PARTITION (k='low') SELECT n WHERE n < 2
                INSERT OVERWRITE TABLE dst PARTITION (k='high') SELECT n WHERE n >= 2
                INSERT INTO total SELECT count(*);
                SELECT * FROM dst; SELECT * FROM total; SELECT count(*) FROM dst_rejects\
                """);

    assertThat(result.rows()).containsExactly("2\thigh", "3\thigh", "1\tlow", "3", "1");
    assertThat(result.loads()).map(load -> load.get("written").asInt()).containsExactly(1, 2, 1);
  }

  @Test
  void temporaryTablesTakeRowsAndVanish() {
    site.file("in/a", "1::x\n2::y\n");

    Site.Result result =
        site.run(
            TABLES
                + """
                CREATE TEMPORARY TABLE a STORED AS ORC AS SELECT * FROM src;
                CREATE TEMPORARY TABLE b LIKE dst;
                INSERT INTO b PARTITION (k) SELECT * FROM a;
                SELECT * FROM b WHERE k = 'y'\
                """);

    assertThat(result.rows()).containsExactly("2\ty");
    assertThat(site.run("SHOW TABLES").rows()).containsExactly("dst", "src");
  }

  @Test
  void aTableCanOverwriteItselfButAnEmptySourceCannotEraseIt() {
    site.file("in/a", "1::x\n2::x\n");
    site.run(TABLES + APPEND + "INSERT OVERWRITE TABLE dst SELECT * FROM dst WHERE n = 2");
    site.file("in/a", "");
    String erase = "INSERT OVERWRITE TABLE dst PARTITION (k='x') SELECT n FROM src;";

    assertThat(site.expect(1, erase).err()).contains("forager.allow.empty");
    assertThat(site.run("SELECT n FROM dst").rows()).containsExactly("2");
    assertThat(site.run("SET forager.allow.empty=true;" + erase + "SELECT n FROM dst").rows())
        .isEmpty();
  }

  @Test
  void aPreviewFollowsRowsThroughTheScriptAndChangesNothing() {
    site.file("in/a", "1::张三\n22::y\nbroken\n");

    Site.Result result =
        site.run(
            TABLES + APPEND + "CREATE TABLE again AS SELECT upper(k) AS name, n FROM dst",
            "--preview");

    assertThat(result.out()).contains("broken").contains("name  n\n----  --\n张三  1\nY     22\n");
    assertThat(site.warehouse()).doesNotExist();
  }

  @Test
  void aPreviewLeavesExistingTablesAlone() {
    site.file("in/a", "1::x\n");
    site.run(TABLES + APPEND);
    List<String> before = site.files("dst");

    site.run("TRUNCATE TABLE dst;" + APPEND + "DROP TABLE dst; DROP TABLE src", "--preview");

    assertThat(site.files("dst")).isEqualTo(before);
    assertThat(site.run("SELECT * FROM dst").rows()).containsExactly("1\tx");
  }
}

package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCollectList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads of several stages, with so little memory that each has several tasks. */
class ShuffledLoadsTest {
  private static final int LINES = 3000;
  private static final String SMALL = "SET forager.task.max.bytes=4000;";

  /** A user's aggregate. */
  public static class Gathered extends GenericUDAFCollectList {}

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
    site.file(
        "in/a",
        IntStream.range(0, LINES)
                .mapToObj(n -> n * 7 % LINES + ",u" + n % 10 + "\n")
                .collect(Collectors.joining())
            + "bad,u\n");
    site.run(
        "CREATE EXTERNAL TABLE src (n int, usr string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '@/in'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT a.n FROM src a JOIN src b ON a.n = b.n + 1; 2999
          SELECT usr FROM src WHERE usr < (SELECT max(usr) FROM src WHERE n > 0); 2700
          SELECT n FROM src WHERE n IN (SELECT n FROM src LIMIT 3) LIMIT 2; 2
          SELECT n FROM src UNION ALL SELECT count(*) FROM src GROUP BY usr ORDER BY 1; 3010
          """)
  void eachLineCountsOnceHoweverOftenItIsRead(String query, int rows) {
    Site.Result result = site.run(SMALL + "CREATE TABLE dst AS " + query);

    assertThat(result.counts()).containsExactly(LINES + 1, 0, 1, LINES, rows);
    assertThat(site.run("SELECT line FROM dst_rejects").rows()).containsExactly("bad,u");
  }

  @Test
  void theFilesOfASortedLoadAreInOrderByName() throws IOException {
    String load = "CREATE TABLE dst AS SELECT n FROM src ORDER BY n DESC";
    assertThat(site.run(SMALL + "EXPLAIN " + load).out()).contains("by range");

    site.run(SMALL + load);

    List<String> lines = new ArrayList<>();
    for (String file : site.files("dst")) {
      lines.addAll(Files.readAllLines(site.warehouse().resolve("dst").resolve(file)));
    }
    assertThat(lines)
        .isEqualTo(
            IntStream.range(0, LINES).mapToObj(n -> Integer.toString(LINES - 1 - n)).toList());
  }

  @Test
  void eachBucketOfASortedTableIsOneSortedFile() throws IOException {
    site.run(
        SMALL
            + "CREATE TABLE dst (n int) CLUSTERED BY (n) SORTED BY (n DESC) INTO 3 BUCKETS; INSERT INTO dst SELECT n FROM src");

    assertThat(site.files("dst")).hasSize(3);
    for (String file : site.files("dst")) {
      assertThat(
              Files.readAllLines(site.warehouse().resolve("dst").resolve(file)).stream()
                  .map(Integer::valueOf)
                  .toList())
          .hasSizeGreaterThan(LINES / 4)
          .isSortedAccordingTo(Comparator.reverseOrder());
    }
  }

  @Test
  void aScriptGetsTheRowsOfEachKeyTogether() {
    site.run(
        SMALL
            + "CREATE TABLE dst (usr string); FROM (SELECT usr FROM src CLUSTER BY usr) m INSERT INTO dst REDUCE usr USING 'uniq' AS usr");

    assertThat(site.run("SELECT count(*), count(DISTINCT usr) FROM dst").rows())
        .containsExactly("11\t11");
  }

  @Test
  void aUsersAggregateWorksOnGroupsAndOverWindows() {
    String function =
        SMALL + "CREATE TEMPORARY FUNCTION gathered AS '" + Gathered.class.getName() + "';";

    assertThat(
            site.run(
                    function
                        + """
                        CREATE TABLE dst AS SELECT usr, gathered(n) AS ns, gathered(DISTINCT n % 2) AS odd FROM src GROUP BY usr;
                        SELECT size(ns), odd, gathered(usr) OVER (ORDER BY usr ROWS 1 PRECEDING) FROM dst WHERE usr < 'u2';
                        """)
                .rows())
        .containsExactly("300\t[0]\t[\"u0\"]", "300\t[1]\t[\"u0\",\"u1\"]");
  }

  @Test
  void anIncrementalLoadDropsDuplicatesWithinAndAcrossRuns() {
    site.run("CREATE TABLE dst (usr string)");
    String load =
        """
        SET forager.incremental=true;
        INSERT INTO dst SELECT usr FROM src WHERE NOT EXISTS (SELECT 1 FROM dst WHERE dst.usr = src.usr)
        QUALIFY row_number() OVER (PARTITION BY usr ORDER BY n) = 1;
        """;
    site.run(load);
    site.file("in/b", "1,u3\n2,new\n3,new\n");

    assertThat(site.run(load).counts()).containsExactly(3, 0, 0, 3, 1);
    assertThat(site.run("SELECT count(*), count(DISTINCT usr) FROM dst").rows())
        .containsExactly("11\t11");
  }

  @Test
  void anIncrementalLoadOfPartialResultsIsRefused() {
    site.run("CREATE TABLE dst (n bigint)");
    for (String query :
        List.of(
            "count(*) FROM src GROUP BY usr",
            "sum(n) OVER () FROM src",
            "row_number() OVER (ORDER BY n) FROM src",
            "n FROM src QUALIFY rank() OVER (PARTITION BY usr ORDER BY n) <= 2",
            "n FROM src EXCEPT ALL SELECT 1",
            "src.n FROM src FULL JOIN dst ON src.n = dst.n")) {
      assertThat(
              site.expect(2, "SET forager.incremental=true; INSERT INTO dst SELECT " + query).err())
          .contains("An incremental load cannot take", "INSERT OVERWRITE");
    }
    assertThat(site.files("dst")).isEmpty();
  }

  @Test
  void anIncrementalLoadNoticesAWiderSubqueryAndALogOnTheRight() {
    site.run(
        "CREATE TABLE dst (n int); CREATE TABLE bounds AS SELECT explode(array(1, 2)) AS n; ALTER TABLE src SET TBLPROPERTIES ('forager.incremental'='true')");
    String load =
        "INSERT INTO dst SELECT n FROM src WHERE n > (SELECT max(n) FROM bounds WHERE n <= %d)";

    for (int run = 0; run < 2; run++) {
      assertThat(site.run(load.formatted(2)).err())
          .contains("new lines of default.src, and only look up default.bounds");
    }
    assertThat(site.expect(2, load.formatted(1)).err()).contains("is not that of the last load");
    assertThat(site.expect(2, "INSERT INTO dst SELECT n FROM bounds JOIN src USING (n)").err())
        .contains("Name it first");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count(*) FROM days WHERE dt = 'b'",
        "n FROM src WHERE n IN (SELECT n FROM days WHERE dt = 'b')"
      })
  void aDayThatHasNotArrivedReplacesNothing(String query) {
    site.run(
        "CREATE TABLE days (n int) PARTITIONED BY (dt string); ALTER TABLE days ADD PARTITION (dt='a'); CREATE TABLE dst AS SELECT 7L AS n");

    assertThat(site.expect(1, "INSERT OVERWRITE TABLE dst SELECT " + query).err())
        .contains("forager.allow.empty");
    assertThat(site.run("SELECT n FROM dst").rows()).containsExactly("7");
  }

  @Test
  void anAssertionIsCheckedAlsoWhereItsNullIsConverted() {
    String query = "SELECT max(cast(assert_true(n < %d) AS int)) FROM src";

    assertThat(site.run(query.formatted(LINES)).rows()).containsExactly("NULL");
    assertThat(site.expect(1, query.formatted(5)).err()).contains("assertion failed");
  }

  @Test
  void explainShowsTheStagesThePruningAndTheKindOfJoin() {
    site.run(
        """
        CREATE TABLE hits (code string, url string) PARTITIONED BY (dt string);
        ALTER TABLE hits ADD PARTITION (dt='2024-03-01') PARTITION (dt='2024-03-02');
        CREATE TABLE countries (code string, name string);
        """);

    String plan =
        site.run(
                "EXPLAIN SELECT c.name, count(*) FROM hits h JOIN countries c ON h.code = c.code WHERE h.dt = '2024-03-01' GROUP BY c.name")
            .out();

    assertThat(plan).contains("1 partition after pruning: dt=2024-03-01", "second side in memory");
    assertThat(Path.of("docs/queries.md")).content().contains("```text\n" + plan + "```");
    assertThat(site.run(SMALL + "EXPLAIN SELECT 1 FROM src a JOIN src b USING (n)").out())
        .contains("merging two shuffled sides");
  }
}

package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries from their text to their printed rows. */
class QueriesTest {
  private static Site site;

  @BeforeAll
  static void createTables(@TempDir Path folder) {
    site = new Site(folder);
    site.file("hits/a", "1,cn,a|b\n2,fr,\n3,xx,c\n");
    site.file("lands/a", "cn,China\nfr,France\nfr,Gaul\n");
    site.run(
        """
        CREATE EXTERNAL TABLE hits (n int, code string, tags array<string>)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|'
        LOCATION '@/hits';
        CREATE EXTERNAL TABLE lands (code string, name string)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '@/lands'\
        """);
  }

  /** Rows are split by semicolons here, and cells by spaces. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '§',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT * FROM hits WHERE n = 1 # 1 cn ["a","b"]
          SELECT H.N + 1, upper(h.code) FROM default.hits h LIMIT 1, 1 # 3 FR
          SELECT count(*) FROM hits WHERE n > 1 # 2
          SELECT count(1) AS c FROM (SELECT * FROM hits LIMIT 1) x # 1
          SELECT 1 + 2, NULL, 'a' 'b' # 3 NULL ab
          SELECT s.f FROM (SELECT named_struct('f', n) AS s FROM hits) x WHERE x.s.f = 3 # 3
          SELECT struct(*) FROM lands LIMIT 1 # {"col1":"cn","col2":"China"}
          WITH a(m) AS (SELECT n FROM hits), b AS (SELECT m FROM a WHERE m < 3) SELECT * FROM b # 1;2
          WITH t(a, b) AS (VALUES (1, 2)) SELECT a + 10 AS a, b FROM t # 11 2
          WITH t(a, b) AS (VALUES (1, 2)) SELECT b AS a, a AS b FROM t # 2 1
          SELECT b, a FROM (VALUES (1 a, 2 b), (3, 4)) t # 2 1;4 3
          SELECT n FROM hits WHERE n = 1 UNION ALL SELECT n / 2 FROM hits WHERE n = 3 UNION ALL SELECT 7 # 1.0;1.5;7.0
          SELECT n, t FROM hits LATERAL VIEW OUTER explode(tags) v AS t # 1 a;1 b;2 NULL;3 c
          SELECT posexplode(tags) AS (i, t) FROM hits WHERE n = 1 # 0 a;1 b
          SELECT n, l.name FROM hits LEFT JOIN lands l ON hits.code = l.code AND name <> 'Gaul' # 1 China;2 France;3 NULL
          SELECT * FROM (SELECT n, code FROM hits) h JOIN lands USING (code) WHERE n = 1 # cn 1 China
          SELECT a.n, b.n FROM hits a JOIN hits b ON a.n + 1 = b.n # 1 2;2 3
          SELECT TRANSFORM (n, code) USING 'tr a-z A-Z' AS (n int, c string) FROM hits WHERE n = 1 # 1 CN
          SELECT date, user FROM (SELECT n AS date, code user FROM hits) t WHERE date = 2 # 2 fr
          SELECT regexp_extract(INPUT__FILE__NAME, '[^/]*/a$', 0) FROM hits LIMIT 1 # hits/a
          """)
  void gives(String query, String rows) {
    assertThat(site.run(query).rows())
        .containsExactlyInAnyOrder(rows.replace(' ', '\t').split(";", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '§',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT code FROM hits GROUP BY code # column 32 # GROUP BY
          SELECT DISTINCT code FROM hits # column 17 # DISTINCT
          SELECT code FROM hits ORDER BY code # column 32 # ORDER BY
          SELECT sum(n) FROM hits # column 8 # sum()
          SELECT n, count(*) FROM hits # column 11 # count()
          SELECT rank() OVER (ORDER BY n) FROM hits # column # window
          SELECT n FROM hits WHERE n IN (SELECT 1) # column # subqueries
          SELECT n FROM hits, lands # column 21 # ON
          SELECT n FROM hits FULL JOIN lands ON n = 1 # column 30 # LEFT JOIN
          SELECT n FROM hits EXCEPT SELECT 1 # column # EXCEPT
          CREATE VIEW v AS SELECT 1 # column # not support
          SET forager.bad.line=null # column 1 # forager.bad.lines
          dfs -rm x # column 1 # DFS
          """)
  void isRefusedBeforeAnythingRuns(String statement, String place, String cause) {
    Site.Result result = site.expect(2, "SHOW TABLES;\n" + statement);

    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("line 2, " + place, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '§',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT cod FROM hits # column 8: There is no column cod. The columns are: n, code, tags.
          SELECT code FROM hits JOIN lands ON hits.code = lands.code # Several columns are called code
          SELECT n FROM hits WHERE code # must be true or false
          SELECT n, explode(tags) FROM hits # LATERAL VIEW
          SELECT nope(n) FROM hits # function nope
          SELECT 1 UNION ALL SELECT 1, 2 # Rows of 1 and of 2 columns
          INSERT INTO lands SELECT n FROM hits # gives 1 columns, but it takes 2 (code, name)
          INSERT INTO lands SELECT code, tags FROM hits # column name
          CREATE TABLE x AS SELECT n, n FROM hits # two columns called n
          """)
  void isExplained(String statement, String message) {
    assertThat(site.expect(2, statement).err()).contains(message);
  }

  @Test
  void variablesArriveAsTheyWereTyped() {
    assertThat(site.run("SELECT '${a}', '${b}'", "-d", "a=5\" x=\"\"", "-d", "b=").rows())
        .containsExactly("5\" x=\"\"\t");
    assertThat(site.expect(2, "SELECT 1", "--hivevar", "day").err()).contains("NAME=VALUE");
  }

  @Test
  void longChainsOfConditionsWorkAndRunawayOnesAreRefused() {
    assertThat(site.run("SELECT n FROM hits WHERE n = 2" + " OR n = 9".repeat(500)).rows())
        .isEqualTo(List.of("2"));
    assertThat(site.run("SELECT n" + " + 1".repeat(180) + " FROM hits LIMIT 1").rows())
        .isEqualTo(List.of("181"));
    assertThat(site.expect(2, "SELECT 1" + " + 1".repeat(5000)).err()).containsPattern("nests");
  }
}

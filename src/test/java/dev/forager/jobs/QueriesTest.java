package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
          SELECT 0.5 UNION ALL SELECT 20 # 0.5;20.0
          WITH a AS (SELECT * FROM b), b AS (SELECT max(n) FROM hits) SELECT * FROM a # 3
          SELECT n FROM hits h LEFT ANTI JOIN lands l ON h.code = l.code LEFT SEMI JOIN hits x ON h.n = x.n # 3
          SELECT * FROM lands a FULL JOIN hits USING (code) JOIN hits b USING (n) WHERE n = 3 # 3 xx NULL ["c"] xx ["c"]
          SELECT code, count(*), grouping__id FROM lands GROUP BY GROUPING SETS ((code), ()) # cn 1 0;fr 2 0;NULL 3 1
          SELECT UPPER(code) AS c, count(*) FROM lands GROUP BY upper(lands.code) HAVING c <> 'CN' # FR 2
          SELECT n % 2 AS odd, sum(n) FROM hits GROUP BY odd # 1 4;0 2
          SELECT n % 2, sum(n) FROM hits GROUP BY 1 # 1 4;0 2
          WITH t(a) AS (SELECT n, code FROM hits) SELECT a, code FROM t WHERE a = 1 # 1 cn
          CREATE TABLE tag (t string); CREATE TABLE num (n int); FROM hits INSERT INTO tag SELECT t LATERAL VIEW OUTER explode(tags) v AS t WHERE n > 1 INSERT INTO num SELECT sum(n); SELECT * FROM tag, num # NULL 6;c 6
          SELECT DISTINCT code, rank() OVER (ORDER BY code) FROM lands ORDER BY rank() OVER (ORDER BY code) DESC LIMIT 1 # fr 2
          SELECT code, count(*) FROM lands GROUP BY GROUPING SETS ((code), (code)) # cn 1;fr 2
          SELECT n, rank() OVER (ORDER BY nullif(n, 2) DESC NULLS LAST), rank() OVER (ORDER BY nullif(n, 2)  NULLS  FIRST, n) FROM hits # 3 1 3;1 2 2;2 3 1
          SELECT grouping__id, count(*) FROM (SELECT grouping__id FROM lands GROUP BY ROLLUP (code)) t GROUP BY grouping__id # 0 2;1 1
          SELECT code FROM lands l GROUP BY code HAVING EXISTS (SELECT 1 FROM hits h WHERE h.n = count(l.name) AND h.code = 'fr') # fr
          SELECT code, (SELECT max(n) FROM hits WHERE n > length(min(l.name)) - 3) FROM lands l GROUP BY code # cn 3;fr NULL
          SET hive.default.nulls.last=false; SELECT nullif(n, 2) m FROM hits ORDER BY m LIMIT 1 # NULL
          SET hive.default.nulls.last=false; SELECT nullif(n, 2) m FROM hits ORDER BY (m + 1) NULLS LAST LIMIT 1 # 1
          SET hive.default.nulls.last=false; SELECT n, rank() OVER (ORDER BY nullif(n, 2) DESC) FROM hits # 3 1;1 2;2 3
          SELECT count(*), count(DISTINCT n), collect_list(n) FROM hits WHERE n > 9 # 0 0 []
          SELECT collect_list(name) FROM (SELECT * FROM lands ORDER BY name DESC) t # ["Gaul","France","China"]
          SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY n), sum(code), variance(n * 0) FROM hits # 2.0 0.0 0.0
          SELECT n FROM hits WHERE (n, code) NOT IN (SELECT 1, 'cn' UNION ALL SELECT NULL, 'fr') # 3
          SELECT count(DISTINCT 1), sum(DISTINCT 1) FROM hits WHERE n > 9 # 0 NULL
          SELECT max(struct(nullif(n, 2), code)).col2, min(struct(nullif(n, 2), code)).col2 FROM hits # xx cn
          SELECT code FROM lands GROUP BY code HAVING count(*) > (SELECT avg(n) - 0.5 FROM hits) # fr
          SELECT a.n, b.n FROM (SELECT n, length(code) AS m FROM hits) a LEFT JOIN hits b ON a.n = b.n AND a.n = a.m WHERE a.n = 2 # 2 2
          CREATE TEMPORARY MACRO up(code string) upper(code); SELECT up(max(name)) FROM lands GROUP BY upper(code) # CHINA;GAUL
          SELECT count(*) FROM hits TABLESAMPLE (2 ROWS) # 2
          SELECT count(*) FROM hits TABLESAMPLE (BUCKET 1 OUT OF 1 ON n) h, lands TABLESAMPLE (100 PERCENT) l # 9
          SET hive.support.quoted.identifiers=none; SELECT h.`(tags)?+.+` FROM hits h WHERE n = 1 # 1 cn
          CREATE TEMPORARY MACRO twice(x double) x - x; SELECT twice(n), twice(rand()) FROM hits LIMIT 1 # 0.0 0.0
          CREATE VIEW a AS SELECT code, count(*) c FROM lands GROUP BY code; CREATE VIEW b AS SELECT max(c) m FROM a; SELECT m FROM b # 2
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
          SELECT n FROM hits GROUP BY CUBE (1,2,3,4,5,6,7,8,9,10,11,12,13) # column # 4096 grouping sets
          EXPLAIN DROP TABLE hits # column 1 # EXPLAIN takes a SELECT
          CREATE MATERIALIZED VIEW v AS SELECT 1 # column # not support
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
          SELECT n, count(*) FROM hits # Cannot use n here: it is neither a key of GROUP BY
          SELECT n FROM hits WHERE sum(n) > 1 # filter by it with HAVING
          SELECT n FROM hits WHERE rank() OVER (ORDER BY n) = 1 # filter by it with QUALIFY
          SELECT row_number() FROM hits # Add OVER
          SELECT sum(n) OVER (ORDER BY code RANGE 1 PRECEDING) FROM hits # Cast the value, or use ROWS
          SELECT n FROM hits ORDER BY 2 # the SELECT has 1
          SELECT sum(tags) FROM hits # Cannot compute sum(array<string>)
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
  void failsWhereNoAnswerIsRight() {
    assertThat(
            site.expect(1, "SELECT (SELECT name FROM lands l WHERE l.code = h.code) FROM hits h")
                .err())
        .contains("it gives more than one row");
    assertThat(site.expect(1, "SELECT sum(9223372036854775807L) FROM hits").err())
        .contains("27670116110564327421 does not fit in a bigint");
    assertThat(site.expect(1, "SELECT sum(" + "9".repeat(38) + "BD) FROM hits").err())
        .contains("does not fit in its decimal type");
    assertThat(site.run("SELECT sum(if(n = 3, -1, 1) * 9223372036854775807L) FROM hits").rows())
        .containsExactly("9223372036854775807");
  }

  @Test
  void manyCorrelatedSubqueriesMakeAPlanOfModestSize() {
    String counts =
        IntStream.range(0, 30)
            .mapToObj("(SELECT count(*) FROM hits b WHERE b.code = a.code AND b.n > %d)"::formatted)
            .collect(Collectors.joining(" + "));

    assertThat(site.run("SELECT " + counts + " FROM hits a").rows())
        .containsExactlyInAnyOrder("1", "2", "3");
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

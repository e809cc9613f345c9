package dev.forager.sql.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewExpansionTest {
  /** Every table has the columns a, b and c. Backticks are left out of the comparison. */
  private static String expanded(String query) {
    return ViewExpansion.expand(
        query,
        table -> new ViewExpansion.Base(table.resolve("d"), List.of("a", "b", "c")),
        name -> name.equals("mine") ? "d.mine" : name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT *, 2 * a FROM t | SELECT t.a, t.b, t.c, 2 * a FROM d.t
          SELECT x.* FROM e.t AS x | SELECT x.a, x.b, x.c FROM e.t AS x
          SELECT count(*), struct(*), mine(a) FROM t | SELECT count(*), struct(t.a, t.b, t.c), d.mine(a) FROM d.t
          SELECT * FROM (SELECT * FROM t) q | SELECT * FROM (SELECT t.a, t.b, t.c FROM d.t) q
          SELECT * FROM t UNION ALL SELECT 1, 2, 3 | SELECT t.a, t.b, t.c FROM d.t UNION ALL SELECT 1, 2, 3
          WITH t AS (SELECT a FROM t), u AS (SELECT * FROM t) SELECT * FROM u | WITH t AS (SELECT a FROM d.t), u AS (SELECT * FROM t) SELECT * FROM u
          SELECT x.* FROM t x JOIN u USING (b) | SELECT x.* FROM (SELECT a, b, c FROM d.t) x JOIN (SELECT b FROM d.u) u USING (b)
          SELECT 1 FROM t TABLESAMPLE (5 ROWS) AS x, u | SELECT 1 FROM (SELECT a FROM d.t TABLESAMPLE (5 ROWS)) x, (SELECT a FROM d.u) u
          SELECT e FROM t LATERAL VIEW explode(c) l AS e | SELECT e FROM (SELECT c FROM d.t) t LATERAL VIEW explode(c) l AS e
          SELECT a FROM t WHERE a IN (SELECT b FROM u) | SELECT a FROM d.t WHERE a IN (SELECT b FROM (SELECT b FROM d.u) u)
          SELECT t.*, t.input__file__name FROM t, u | SELECT t.a, t.b, t.c, t.input__file__name FROM d.t, d.u
          """)
  void freezesTablesAndColumns(String query, String expected) {
    assertThat(expanded(query).replace("`", "")).isEqualTo(expected);
    assertThat(expanded(expanded(query))).isEqualTo(expanded(query));
  }

  @Test
  void quotesWhatHiveReserves() {
    assertThat(expanded("SELECT a AS start FROM user"))
        .isEqualTo("SELECT a AS `start` FROM `d`.`user`");
  }

  @Test
  void givesTheColumnsTheViewsNames() {
    assertThat(
            ViewExpansion.named("SELECT a, 1 FROM t", "v", List.of("a", "_c1"), List.of("x", "y")))
        .isEqualTo("SELECT `a` AS `x`, `_c1` AS `y` FROM (SELECT a, 1 FROM t) `v`");
    assertThat(ViewExpansion.named("SELECT a, a FROM t", "v", List.of("a", "a"), List.of("x", "y")))
        .isEqualTo("WITH `v` (`x`, `y`) AS (SELECT a, a FROM t) SELECT `x`, `y` FROM `v`");
  }
}

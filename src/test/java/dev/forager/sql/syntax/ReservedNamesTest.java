package dev.forager.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.forager.error.Position;
import dev.forager.error.UsageException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReservedNamesTest {
  /** In each, {@code #} stands for a name. */
  private static final List<String> PLACES =
      List.of(
          "CREATE TABLE # (# date, b struct<#:int,c:date>) PARTITIONED BY (k timestamp)",
          "SELECT 1 AS #, t.# FROM d.# AS t",
          "ALTER TABLE t CHANGE COLUMN # # int AFTER #",
          "INSERT INTO t (a, #) VALUES (1, 2)");

  private static final List<String> EXPRESSIONS =
      List.of(
          "SELECT a, #, f(#, #) * 2 FROM t WHERE # = 1 AND b < # GROUP BY a, # ORDER BY a, # DESC",
          "SELECT CASE WHEN # > 1 THEN # ELSE # END, CAST(# AS date) FROM t JOIN u ON # = u.#",
          "SELECT sum(a) OVER (PARTITION BY # ORDER BY # ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t TABLESAMPLE (10 PERCENT)");

  /** Without backticks these are values, or begin one. */
  private static final Set<String> VALUES =
      Set.of("default", "not", "null", "true", "false", "current_date", "current_timestamp");

  static Stream<String> keywords() {
    return Stream.of(HiveParser.class.getFields())
        .map(Field::getName)
        .filter(name -> name.startsWith("KW_"))
        .map(name -> name.substring(3).toLowerCase(Locale.ROOT));
  }

  @Test
  void everyKeywordIsANameWhereItCannotBeAKeyword() {
    List<String> misread = new ArrayList<>();
    for (String word : keywords().toList()) {
      for (String place : VALUES.contains(word) ? PLACES : Iterables.concat(PLACES, EXPRESSIONS)) {
        String statement = place.replace("#", word);
        if (!reading(statement).equals(reading(place.replace("#", "`" + word + "`")))) {
          misread.add(statement);
        }
      }
    }
    assertThat(misread).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT `start`, `end` `percent`, `rows` FROM t TABLESAMPLE (10 PERCENT) `user`",
        "SELECT max(`range`) OVER w FROM t WINDOW w AS (ORDER BY `range` RANGE 1 PRECEDING)",
        "SELECT `from`, `to`, `date` FROM `order` WHERE `date` > DATE '2024-01-01'",
        "SELECT `if`, if(`if`, 1, 2), `map`['a'], `array`[0], map(1, 2) FROM t",
        "SELECT CAST(`date` AS date), (SELECT 1 AS `date`), `interval`, INTERVAL '1' DAY",
        "SELECT `user`.* FROM `user` LATERAL VIEW explode(`values`) `table` AS `row`",
        "CREATE TABLE t (`date` date, `time` map<string,date>) CLUSTERED BY (`date`) INTO 2 BUCKETS",
        "INSERT OVERWRITE TABLE `table` PARTITION (`date`='1', `group`) SELECT 1"
      })
  void theKeywordKeepsItsUseBesideTheName(String quoted) {
    assertThat(StatementText.forHive(quoted.replace("`", ""))).isEqualTo(quoted);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a FROM t WHERE",
        "SELECT a, FROM t",
        "SELECT a FROM t WHERE a = 1 AND",
        "SELECT a FROM t WHERE IN (1, 2)",
        "SELECT a FROM t OUTER JOIN u ON a = b",
        "SELECT a FROM t UNION",
        "SELECT a NULL FROM t",
        "DROP TABLE IF EXISTS"
      })
  void aMissingPartIsStillAFault(String statement) {
    assertThatThrownBy(() -> HiveSyntax.parse(statement)).hasMessageContaining("Cannot read this");
  }

  @Test
  void theFaultAfterANameIsTheOneReported() {
    assertThatThrownBy(() -> HiveSyntax.parse("SELECT start, rows FROM t\nWHERE start = 1 1"))
        .isInstanceOfSatisfying(
            UsageException.class, e -> assertThat(e.position()).isEqualTo(new Position(2, 17)));
  }

  @Test
  void aNameMayComeThousandsOfTimes() {
    String quoted = "SELECT " + "f(`start`), ".repeat(3000) + "1";
    assertThat(StatementText.forHive(quoted.replace("`", ""))).isEqualTo(quoted);
  }

  private static String reading(String statement) {
    try {
      return HiveSyntax.parse(statement).toStringTree().replace("`", "");
    } catch (UsageException e) {
      return "refused: " + statement;
    }
  }
}

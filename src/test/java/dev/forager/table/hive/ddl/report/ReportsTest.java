package dev.forager.table.hive.ddl.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportsTest {
  private static Site site;

  @BeforeAll
  static void createTables(@TempDir Path folder) {
    site = new Site(folder);
    site.run(
        """
        CREATE DATABASE d COMMENT 'logs' WITH DBPROPERTIES ('k'='v');
        CREATE TABLE d.t (b int COMMENT 'it\\'s; \\u0024{x} 100\\\\%', start struct<date:array<decimal(9,2)>>)
          COMMENT 'two\\nlines' PARTITIONED BY (a string) CLUSTERED BY (b) SORTED BY (b DESC) INTO 4 BUCKETS
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\002' NULL DEFINED AS '\\\\N' TBLPROPERTIES ('x'='y', 'gone'='1');
        ALTER TABLE d.t UNSET TBLPROPERTIES ('gone');
        CREATE VIEW d.v (n COMMENT 'number', k) COMMENT 'both' AS SELECT b + 1, a FROM d.t\
        """);
  }

  private static List<String> lines(String script) {
    return site.run(script).rows().stream().map(String::stripTrailing).toList();
  }

  @ParameterizedTest
  @CsvSource({"TABLE, d.t", "VIEW, d.v"})
  void theCreateStatementMakesTheSameAgain(String kind, String name) {
    String describe = "DESCRIBE FORMATTED " + name;
    Predicate<String> lasting = line -> !line.contains("Time");
    List<String> before =
        lines(describe).stream()
            .filter(lasting)
            .filter(line -> !line.startsWith("Original"))
            .toList();
    String create = site.run("SHOW CREATE TABLE " + name).out();

    assertThat(lines("DROP " + kind + " " + name + ";" + create + ";" + describe))
        .filteredOn(lasting.and(line -> !line.startsWith("Original")))
        .isEqualTo(before);
  }

  @Test
  void showsColumnsPropertiesAndDatabases() {
    assertThat(lines("SHOW COLUMNS IN t IN d; SHOW SORTED COLUMNS FROM d.t LIKE 'a|b'"))
        .containsExactly("b", "start", "a", "a", "b");
    assertThat(lines("SHOW TBLPROPERTIES d.t('x'); SHOW TBLPROPERTIES d.t('gone')"))
        .containsExactly("x\ty", "Table d.t does not have property: gone");
    assertThat(lines("SHOW TBLPROPERTIES d.t")).contains("x\ty", "comment\ttwo\\nlines");
    assertThat(lines("DESCRIBE DATABASE EXTENDED d"))
        .singleElement()
        .asString()
        .matches("d\tlogs\tfile:.*/d.db\t\t.+\tUSER\t\t\t\\{k=v}");
  }

  @Test
  void showsAndDescribesFunctions() {
    assertThat(
            lines(
                "CREATE TEMPORARY MACRO upped(x int) x + 1; SHOW FUNCTIONS LIKE 'upp%|mask_ip|get_splits'; DESCRIBE FUNCTION upped"))
        .containsExactly("mask_ip", "upped", "upper", "upped(x int) - A temporary macro");
    assertThat(lines("DESCRIBE FUNCTION EXTENDED upper"))
        .startsWith(
            "upper(str) - Returns str with all characters changed to uppercase", "Synonyms: ucase")
        .endsWith("Function type:BUILTIN");
    assertThat(
            lines(
                "DESCRIBE FUNCTION +; DESCRIBE FUNCTION nothing; DESCRIBE FUNCTION rank; DESCRIBE FUNCTION mask_ip"))
        .startsWith("a + b - Returns a+b", "Function 'nothing' does not exist.")
        .hasSize(4)
        .last()
        .asString()
        .startsWith("mask_ip(");
  }
}

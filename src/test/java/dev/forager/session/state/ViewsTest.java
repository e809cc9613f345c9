package dev.forager.session.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewsTest {
  private static Site site;

  @BeforeAll
  static void createTables(@TempDir Path folder) {
    site = new Site(folder);
    site.run("CREATE TABLE t (a int, b string) PARTITIONED BY (p string)");
  }

  @Test
  void storesWhatHiveWould() {
    List<String> lines =
        site.run(
                """
                CREATE DATABASE one; USE one;
                CREATE VIEW v (x COMMENT 'the first', y, z) COMMENT 'all' TBLPROPERTIES ('k'='1') AS SELECT * FROM default.t;
                DESCRIBE FORMATTED v\
                """)
            .rows();

    assertThat(lines)
        .map(line -> line.replaceAll("\\s+", " ").strip())
        .contains(
            "x int the first",
            "z string",
            "comment all",
            "k 1",
            "Table Type: VIRTUAL_VIEW",
            "Original Query: SELECT * FROM default.t",
            "Expanded Query: SELECT `a` AS `x`, `b` AS `y`, `p` AS `z` FROM (SELECT `t`.`a`, `t`.`b`, `t`.`p` FROM `default`.`t`) `v`")
        .noneMatch(line -> line.startsWith("Location"));
  }

  @Test
  void areReplacedRenamedListedAndDropped() {
    String script =
        """
        CREATE DATABASE two; USE two; CREATE TABLE base (a int);
        CREATE VIEW v AS SELECT a FROM base;
        CREATE VIEW IF NOT EXISTS v AS SELECT nothing FROM base;
        CREATE OR REPLACE VIEW v AS SELECT a AS b FROM base; DESCRIBE v;
        ALTER VIEW v AS SELECT 'x' AS c; ALTER VIEW v RENAME TO w; DESCRIBE w;
        ALTER VIEW w SET TBLPROPERTIES ('k'='1'); ALTER VIEW w UNSET TBLPROPERTIES ('k');
        DROP TABLE IF EXISTS w; DROP VIEW IF EXISTS base; SHOW TABLES; SHOW VIEWS;
        DROP VIEW w; SHOW TABLES;
        CREATE VIEW left_over AS SELECT 1; USE default; DROP DATABASE two CASCADE; SHOW DATABASES LIKE 'two'\
        """;

    for (String[] options : new String[][] {{"--preview"}, {}}) {
      assertThat(site.run(script, options).rows())
          .map(line -> line.replaceAll("\\s+", " ").strip())
          .containsExactly("b int", "c string", "base", "w", "w", "base");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2 | CREATE TEMPORARY TABLE tt (a int); CREATE VIEW w AS SELECT * FROM tt | temporary table
          2 | CREATE TEMPORARY MACRO m() 1; CREATE VIEW w AS SELECT m() | macro m
          2 | CREATE OR REPLACE VIEW v AS SELECT * FROM v | read itself
          2 | CREATE VIEW w AS SELECT a, a FROM t | two columns named a
          2 | CREATE VIEW w (x) AS SELECT a, b FROM t | gives 2
          2 | CREATE VIEW w AS SELECT c FROM t | no column c
          1 | CREATE VIEW t AS SELECT 1 | exists
          1 | CREATE OR REPLACE VIEW t AS SELECT 1 | it is a table
          1 | DROP VIEW t | it is a table
          2 | ALTER VIEW v RENAME TO t | read itself
          1 | CREATE VIEW other AS SELECT 1; ALTER VIEW v RENAME TO other | exists
          1 | DROP TABLE v | DROP VIEW
          1 | INSERT INTO v VALUES (1) | it is a view
          1 | TRUNCATE TABLE v | it is a view
          """)
  void refuses(int status, String script, String message) {
    assertThat(
            site.expect(status, "CREATE VIEW IF NOT EXISTS v AS SELECT a FROM t; " + script).err())
        .contains(message);
  }
}

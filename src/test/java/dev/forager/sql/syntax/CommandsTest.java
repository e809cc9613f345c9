package dev.forager.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
  private Site site;

  @BeforeEach
  void createSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @Test
  void sourcedFilesShareTheScriptsVariables() {
    Path relative =
        Path.of("")
            .toAbsolutePath()
            .relativize(site.file("first.hql", "-- @default a 1\nSET hivevar:b=${a}${given};"));
    site.file("the second.hql", "-- @default c 3\nSELECT ${b}, ${c}; exit; SELECT 4");

    assertThat(
            site.run(
                    "source "
                        + relative
                        + "; SET which=second; source '@/the ${which}.hql'; SELECT 5",
                    "--given=2")
                .rows())
        .containsExactly("12\t3");
  }

  @Test
  void aFaultInASourcedFileNamesIt() {
    Path syntax = site.file("syntax.hql", "USE default;\n SELEC 1");
    Path column = site.file("column.hql", "\nSELECT nothing");
    Path table = site.file("table.hql", "SELECT * FROM nothing");
    site.file(
        "loop.hql",
        "source "
            + table.resolveSibling("loop.hql")
            + ";\nsource "
            + table.resolveSibling("loop.hql"));

    assertThat(site.expect(2, "source @/syntax.hql").err()).contains(syntax + ", line 2, column 2");
    assertThat(site.expect(2, "source @/column.hql").err()).contains(column + ", line 2, column 8");
    assertThat(site.expect(1, "source @/table.hql").err()).contains(table + ", line 1");
    assertThat(site.expect(2, "\nsource @/none.hql").err()).contains("forager: line 2", "no such");
    assertThat(site.expect(2, "source @/loop.hql").err()).contains("at most 16 deep");
  }

  @Test
  void resetGoesBackToTheCallersSettings() {
    assertThat(
            site.run(
                    """
                    SET a=script; SET b=script; SET c=script; SET hivevar:v=kept;
                    RESET a b; SET a; SET b; SET c; RESET; SET c; SELECT '${hiveconf:a}', '${v}'\
                    """,
                    "--hiveconf",
                    "a=caller")
                .rows())
        .containsExactly(
            "a=caller", "b is undefined", "c=script", "c is undefined", "caller\tkept");
    assertThat(site.expect(2, "RESET\nINSERT INTO t SELECT 1").err()).contains("semicolon");
  }

  @Test
  void addedFilesAreListedAndDeleted() {
    site.file("a.jar", "");
    Path kept = site.file("b.jar", "");

    assertThat(
            site.run(
                    "ADD JAR @/*.jar; DELETE JAR @/a.jar; RELOAD FUNCTIONS; LIST JARS; DELETE JARS; LIST JAR")
                .rows())
        .containsExactly(kept.toString());
    assertThat(site.expect(2, "dfs -ls /*").err()).contains("DFS");
    assertThat(site.expect(2, "!ls").err()).contains("client command !");
  }

  @Test
  void doubleQuotesHoldNamesInStandardMode() {
    assertThat(
            site.run(
                    """
                    SET hive.support.quoted.identifiers=standard; SELECT "a""b" FROM (SELECT 'x' AS `a"b`) t;
                    SET hive.support.quoted.identifiers=column; SELECT "y";
                    SET TIME ZONE GMT+02:00; SELECT '${hiveconf:hive.local.time.zone}'\
                    """)
                .rows())
        .containsExactly("x", "y", "GMT+02:00");
  }
}

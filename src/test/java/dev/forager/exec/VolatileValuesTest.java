package dev.forager.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each call that is not deterministic has values of its own, and each column has one a row. */
class VolatileValuesTest {
  @TempDir static Path folder;
  private static Site site;

  @BeforeAll
  static void createTable() {
    site = new Site(folder);
    site.file("in/a", "1\n1\n1\n");
    site.run("CREATE EXTERNAL TABLE src (n int) LOCATION '@/in'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT uuid() FROM src",
        "SELECT concat('a', rand()) FROM src WHERE n = 1",
        "SELECT reflect('java.util.UUID', 'randomUUID') FROM src",
        "SELECT * FROM (VALUES (uuid()), (uuid()), (uuid())) t",
        "SELECT id FROM src LATERAL VIEW explode(array(uuid())) v AS id",
        "SELECT id FROM (SELECT uuid() AS id, n FROM src) t WHERE n = 1",
        "SELECT TRANSFORM (n) USING 'sh -c \"cat -n | sed s/^/$$/\"' AS id FROM src"
      })
  void equalBranchesShareNothing(String branch) {
    assertThat(site.run(branch + " UNION ALL " + branch).rows()).hasSize(6).doesNotHaveDuplicates();
    assertThat(
            site.run("WITH w AS (" + branch + ") SELECT * FROM w UNION ALL SELECT * FROM w").rows())
        .hasSize(6)
        .doesNotHaveDuplicates();
  }

  @Test
  void theTargetsOfAMultiInsertShareAColumnButNotACall() {
    site.run(
        """
        CREATE TABLE one (id string, own string); CREATE TABLE two (id string, own string);
        FROM (SELECT uuid() AS id FROM src) s
        INSERT INTO one SELECT id, uuid() INSERT INTO two SELECT id, uuid()\
        """);
    List<String> ids = site.run("SELECT id FROM one").rows();
    assertThat(ids).hasSize(3).doesNotHaveDuplicates();
    assertThat(site.run("SELECT id FROM two").rows()).hasSameElementsAs(ids);
    assertThat(site.run("SELECT own FROM one UNION ALL SELECT own FROM two").rows())
        .hasSize(6)
        .doesNotHaveDuplicates();
  }

  @Test
  void anOperandThatHivesCheckerRepeatsHasOneValue() {
    String many = "SELECT count(*) FROM (SELECT explode(split(space(199), ' '))) t WHERE ";
    assertThat(site.run(many + "cast(rand() * 2 AS int) IN (0, 1L)").rows()).containsExactly("200");
  }

  @Test
  void aLookupWithRandomValuesIsComputedOnceForAllTasks() {
    String many =
        "(SELECT pos % 1 AS k, pos FROM (SELECT posexplode(split(space(199), ' '))) t GROUP BY pos)";
    assertThat(
            site.run(
                    "SET forager.task.max.bytes=100; SET forager.lookup.max.bytes=1000; SELECT count(*), count(DISTINCT u) FROM "
                        + many
                        + " m JOIN (SELECT 0 AS k, uuid() AS u) r ON m.k = r.k")
                .rows())
        .containsExactly("200	1");
  }
}

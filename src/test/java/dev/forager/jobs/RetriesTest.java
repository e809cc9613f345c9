package dev.forager.jobs;

import static dev.forager.jobs.LoadsTest.APPEND;
import static dev.forager.jobs.LoadsTest.TABLES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --runId} and incremental loads. */
class RetriesTest {
  private static final String INCREMENTAL = "SET forager.incremental=true;";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
    site.file("in/a", "1::x\n2::y\n");
  }

  @Test
  void aRetrySkipsWhatFinishedAndReplaysWhatWasTemporary() {
    String script =
        "CREATE DATABASE d; USE d;"
            + TABLES
            + APPEND
            + """
            CREATE TEMPORARY TABLE doubled AS SELECT n * 2 AS n FROM src;
            CREATE TEMPORARY EXTERNAL TABLE late (n int) LOCATION '@/late/a';
            INSERT INTO dst PARTITION (k='z') SELECT n FROM doubled UNION ALL SELECT n FROM late\
            """;

    site.expect(1, script, "--runId", "night 1");
    site.file("late/a", "9\n");
    Site.Result second = site.run(script, "--runId", "night 1");
    site.run(script, "--runId", "night 1");

    assertThat(second.loads().get(0).get("status").asText()).isEqualTo("already_committed");
    assertThat(second.loads().get(0).get("written").asInt()).isEqualTo(2);
    assertThat(site.run("SELECT n FROM dst", "--database", "d").rows())
        .containsExactlyInAnyOrder("1", "2", "2", "4", "9");
    assertThat(site.expect(2, script + " WHERE n > 0", "--runId", "night 1").err())
        .contains("night 1");
  }

  @Test
  void aTakenNameFailsOnEveryTry() {
    site.run(TABLES);

    site.expect(1, TABLES + APPEND, "--runId", "a");
    site.expect(1, TABLES + APPEND, "--runId", "a");

    assertThat(site.files("dst")).isEmpty();
  }

  @Test
  void anIncrementalLoadReadsOnlyNewLines() {
    site.run(TABLES + INCREMENTAL + APPEND + APPEND);
    site.file("in/a", "1::x\n2::y\n3::x\n");

    assertThat(site.run(INCREMENTAL + APPEND).counts()).containsExactly(1, 0, 0, 1, 1);
    assertThat(site.run("SELECT n FROM dst").rows()).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void anIncrementalLoadRefusesWhatWouldLoseLines() {
    String part = "INSERT INTO dst PARTITION (k='%1$s') SELECT n FROM src WHERE k = '%1$s';";
    site.run(TABLES);

    assertThat(site.expect(2, INCREMENTAL + "INSERT OVERWRITE TABLE dst SELECT * FROM src").err())
        .contains("OVERWRITE");
    assertThat(site.expect(2, INCREMENTAL + "INSERT INTO dst SELECT * FROM src LIMIT 1").err())
        .contains("LIMIT");
    assertThat(site.expect(2, INCREMENTAL + part.formatted("x") + part.formatted("y")).err())
        .contains("forager.incremental.name");
    site.run(INCREMENTAL + "SET forager.incremental.name=y;" + part.formatted("y"));
    assertThat(site.run("SELECT * FROM dst").rows()).containsExactly("1\tx", "2\ty");
  }
}

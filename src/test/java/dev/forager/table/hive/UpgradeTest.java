package dev.forager.table.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line on what commit be7a7ba left. */
class UpgradeTest {
  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void unpack() throws IOException {
    FirstFormat.unpack(folder);
    site = new Site(folder);
  }

  @Test
  void everythingOpensAndTheKilledRunIsFinishedOnce() throws IOException {
    assertThat(site.run("SELECT count(*) FROM followed; SELECT line FROM followed_rejects").rows())
        .containsExactly("50", "bad");
    assertThat(site.warehouse().resolve("followed/.forager")).doesNotExist();

    for (int i = 0; i < 2; i++) {
      Site.Result retry = site.run(FirstFormat.script("night.hql"), "--runId", "night");
      assertThat(retry.loads())
          .extracting(load -> load.get("status").asText() + " " + load.get("written"))
          .containsExactly("already_committed 50", "already_committed 50");
      for (String table : List.of("days", "appended")) {
        assertThat(site.command("recover", table, "--warehouse", "@/warehouse").status()).isZero();
        assertThat(seenByImpala(table)).isEqualTo(site.files(table));
      }
    }
    assertThat(
            site.run(
                    "SELECT count(*) FROM appended; SELECT count(*) FROM days; SELECT * FROM days WHERE n != k")
                .rows())
        .containsExactly("50", "51", "-1\t99");
  }

  @Test
  void theKilledLoadCanBeAbandonedInstead() {
    Site.Result result = site.command("recover", "--abandon", "days", "--warehouse", "@/warehouse");
    assertThat(result.err()).contains("Abandoned load");
    assertThat(site.run("SELECT * FROM days").rows()).containsExactly("-1\t10", "-1\t59", "-1\t99");
    assertThat(site.files("days")).hasSize(3);
  }

  /** It passes over folders that start with a dot, and files that start with a dot or a _. */
  private List<String> seenByImpala(String table) throws IOException {
    Path top = site.warehouse().resolve(table);
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(Files::isRegularFile)
          .map(file -> top.relativize(file).toString())
          .filter(name -> !name.matches("(.*/)?(\\..*|_[^/]*)"))
          .sorted()
          .toList();
    }
  }
}

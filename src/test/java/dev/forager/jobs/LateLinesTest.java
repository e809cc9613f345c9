package dev.forager.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A shipped job that partitions by a time in its rows keeps a day when one more row of it comes.
 */
class LateLinesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "access-log, access.log, visits",
    "events, events.json, events",
    "orders, orders.txt, orders",
    "search-log, search.20240301.log, searches"
  })
  void aLateLineJoinsItsDay(String job, String file, String table) throws IOException {
    Site site = new Site(folder);
    Path sample = Path.of("schemas", job, "sample");
    List<String> lines = Files.readAllLines(sample.resolve(file), ISO_8859_1);
    site.file("late/late-" + file, (lines.get(0) + "\n").getBytes(ISO_8859_1));
    site.run("", "-f", job, "--input=" + sample);
    List<String> before = site.run("SELECT * FROM " + table).rows();

    site.run("", "-f", job, "--input=@/late");

    assertThat(site.run("SELECT * FROM " + table).rows())
        .containsAll(before)
        .hasSizeGreaterThan(before.size());
  }

  @Test
  void theAccessLogJobReadsNginxsMainFormat() {
    Site site = new Site(folder);
    String line =
        "192.0.2.1 - - [02/Mar/2024:10:00:00 +0000] \"GET /a HTTP/1.1\" 200 5 \"-\" \"%s\"%s\n";
    site.file(
        "in/access.log",
        line.formatted("one", " \"-\"")
            + line.formatted("two", " \"198.51.100.7, 203.0.113.9\"")
            + line.formatted("three", ""));

    site.run("", "-f", "access-log", "--input=@/in");

    assertThat(site.run("SELECT agent FROM visits").rows()).containsExactly("one", "two", "three");
  }
}

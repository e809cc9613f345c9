package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each job in {@code schemas/} prints the rows in its {@code expected.tsv}, also when run again.
 */
class ShippedJobsTest {
  static List<Path> jobs() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("schemas"))) {
      return folders.filter(Files::isDirectory).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void loadsItsSample(Path job, @TempDir Path folder) throws IOException {
    Site site = new Site(folder);
    for (int run = 0; run < 2; run++) {
      Site.Result result = site.run("", "-f", job + "/job.hql", "--input=" + job + "/sample");

      assertThat(result.rows()).isEqualTo(Files.readAllLines(job.resolve("expected.tsv")));
    }
  }
}

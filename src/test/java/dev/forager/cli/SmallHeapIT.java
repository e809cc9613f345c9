package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged launcher, with one group that is larger than its heap. */
class SmallHeapIT {
  private static final Path LAUNCHER = Path.of("target/forager/bin/forager").toAbsolutePath();

  @TempDir static Path folder;

  @BeforeAll
  static void writeInput() throws Exception {
    Shell.run(folder, "mkdir in && seq 0 12000000 > in/a");
  }

  @Test
  void anExactPercentileSpills() throws Exception {
    assertThat(select("percentile(n, array(0.5, 0.75))").expect(0))
        .contains("[6000000.0,9000000.0]");
  }

  @Test
  void fewDistinctValuesAreCollected() throws Exception {
    assertThat(select("sort_array(collect_set(n % 3))").expect(0)).contains("[0,1,2]");
  }

  @Test
  void anArrayThatCannotFitIsRefused() throws Exception {
    assertThat(select("size(collect_list(n))").expect(1))
        .contains("Cannot compute collect_list: one group has at least");
  }

  private static Shell select(String value) throws Exception {
    return Shell.start(
        folder,
        "JAVA_OPTS=-Xmx160m '%s' -e \"CREATE TEMPORARY EXTERNAL TABLE t (n int) LOCATION 'in'; SELECT %s FROM t\""
            .formatted(LAUNCHER, value));
  }
}

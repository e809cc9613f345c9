package dev.forager.beam.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;

class JobClientsTest {
  /** The runner's jar is not on the tests' class path, so Maven names it in a property. */
  @Test
  void thisReleaseOfBeamKeepsTheClientWhereItIsSought() throws Exception {
    URL runner = Path.of(System.getProperty("flink.runner.jar")).toUri().toURL();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {runner})) {
      Class<?> result = loader.loadClass("org.apache.beam.runners.flink.FlinkDetachedRunnerResult");

      assertThat(JobClients.fieldOf(result)).isPresent();
    }
  }

  @Test
  void aResultWithoutAClientIsNoFailure() {
    assertThat(JobClients.of(Pipeline.create().run())).isEmpty();
  }
}

package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flink and Spark inside Maven's process, on an embedded warehouse. */
class InProcessIT {
  @ParameterizedTest
  @CsvSource({"flink, FlinkRunner", "spark, SparkRunner"})
  void loadsAShippedJob(String profile, String runner, @TempDir Path folder) throws IOException {
    new Site(folder)
        .file(
            "config.yaml",
            "jobmanager.bind-host: localhost\ntaskmanager.bind-host: localhost\nrest.bind-address: localhost\n");
    String arguments =
        "-f schemas/events/job.hql --input=schemas/events/sample --warehouse %s/warehouse --runner=%s"
            .formatted(folder, runner);

    try (Processes processes = new Processes(Path.of("target/runners/InProcessIT", profile))) {
      Processes.Started run =
          processes.start(
              Map.of("FLINK_CONF_DIR", folder.toString()),
              List.of("mvn", "-B", "-q", "-P" + profile, "exec:java", "-Dexec.args=" + arguments));

      assertThat(run.expect(0).out())
          .contains(Files.readString(Path.of("schemas/events/expected.tsv")));
    }
  }
}

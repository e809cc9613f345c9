package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.jobs.LoadsTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged launcher, stopped while a load runs. */
class SignalsIT {
  private static final Path LAUNCHER = Path.of("target/forager/bin/forager").toAbsolutePath();

  @ParameterizedTest
  @CsvSource({"TERM, 143", "INT, 130"})
  void aStoppedLoadLeavesItsTableWholeAndNoProcess(String signal, int status, @TempDir Path folder)
      throws Exception {
    Site site = new Site(folder);
    site.file("in/a", "1::x\n");
    site.run(LoadsTest.TABLES + LoadsTest.APPEND);
    Path pipe = folder.resolve("started");
    Shell.run(folder, "mkfifo started");
    site.file("stall.sh", "sleep 600 &\necho $! > '%s'\nwait\n".formatted(pipe));
    site.file(
        "job.hql",
        """
        ADD FILE stall.sh;
        INSERT OVERWRITE TABLE dst SELECT TRANSFORM (n, k) USING 'sh stall.sh' AS (n, k) FROM src\
        """);

    Shell load =
        Shell.start(
            folder,
            "exec env --default-signal=INT '%s' -f job.hql --report report.json"
                .formatted(LAUNCHER));
    long grandchild = Long.parseLong(Shell.run(folder, "timeout 300 cat started").strip());
    List<ProcessHandle> children = ProcessHandle.of(grandchild).stream().toList();
    Shell.run(folder, "kill -%s %s".formatted(signal, load.process().pid()));

    assertThat(load.expect(status)).containsIgnoringCase("stopped").doesNotContain("\tat ");
    assertThat(children).hasSize(1);
    children.get(0).onExit().get(1, TimeUnit.MINUTES);
    assertThat(Files.readString(folder.resolve("report.json"))).contains("\"failed\"");
    try (Stream<Path> staging = Files.list(site.warehouse().resolve("dst/.forager/staging"))) {
      assertThat(staging).isEmpty();
    }
    assertThat(site.run("SELECT * FROM dst").rows()).containsExactly("1\tx");
  }
}

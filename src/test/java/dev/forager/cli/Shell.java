package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A running bash script, with both of its outputs in one file. */
record Shell(Process process, Path log) {
  static Shell start(Path folder, String script) throws IOException {
    Path log = Files.createTempFile("shell", ".log");
    log.toFile().deleteOnExit();
    Process process =
        new ProcessBuilder("bash", "-euo", "pipefail", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    process.getOutputStream().close();
    return new Shell(process, log);
  }

  /** The output of a script that must succeed. */
  @CanIgnoreReturnValue
  static String run(Path folder, String script) throws IOException, InterruptedException {
    return start(folder, script).expect(0);
  }

  @CanIgnoreReturnValue
  String expect(int status) throws IOException, InterruptedException {
    boolean ended = process.waitFor(10, TimeUnit.MINUTES);
    process.destroyForcibly();
    String output = Files.readString(log);
    assertThat(ended).as(output).isTrue();
    assertThat(process.exitValue()).as(output).isEqualTo(status);
    return output;
  }
}

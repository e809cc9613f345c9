package dev.forager.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged launcher under bash, on the pseudo-terminal that {@code script} makes. */
@Timeout(value = 120, threadMode = ThreadMode.SEPARATE_THREAD)
class PseudoTerminalIT {
  private static final Path LAUNCHER = Path.of("target/forager/bin/forager").toAbsolutePath();
  private static final String PROMPT = "forager>";
  private static final String CTRL_C = "\003";
  private static final String CTRL_D = "\004";
  private static final String CTRL_Z = "\032";

  @TempDir Path folder;
  private Process bash;
  private Reader screen;

  @AfterEach
  void hangUp() {
    bash.descendants().forEach(ProcessHandle::destroyForcibly);
    bash.destroyForcibly();
  }

  private void startShell(String type) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                "script",
                "-qc",
                "exec env --default-signal PS1='bash> ' bash --norc -i",
                "/dev/null")
            .directory(folder.toFile());
    builder.environment().putAll(Map.of("TERM", type, "FORAGER_HISTORY", "off", "HISTFILE", ""));
    bash = builder.start();
    screen = bash.inputReader(UTF_8);
    await("bash>");
    type("stty cols 100 rows 40; '" + LAUNCHER + "'\n", PROMPT);
  }

  /** Types, and reads until each of the texts has appeared, in order. */
  private void type(String keys, String... expected) throws IOException {
    bash.getOutputStream().write(keys.getBytes(UTF_8));
    bash.getOutputStream().flush();
    for (String text : expected) {
      await(text);
    }
  }

  private void await(String text) throws IOException {
    StringBuilder seen = new StringBuilder();
    while (seen.indexOf(text) < 0) {
      int next = screen.read();
      assertThat(next).as("%s after %s", text, seen).isNotNegative();
      seen.append((char) next);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"xterm", "dumb"})
  void outlivesCtrlCAndCtrlZAndSharesItsWarehouse(String type) throws IOException {
    startShell(type);
    type("SET hivevar:n=6;\n", PROMPT);
    type("SELECT explode(split(repeat('row,', 1000000), ',')) AS a;\n", "---", "row");
    type(CTRL_C, "Stopped", PROMPT);

    Site site = new Site(folder);
    site.run("CREATE TABLE beside (n int)");
    type("SHOW TABLES;\n", "beside", PROMPT);

    type(CTRL_Z, "Stopped", "bash>");
    assertThat(site.run("SHOW TABLES").rows()).containsExactly("beside");
    type("fg\n", "bin/forager");
    type("SELECT ${n} * 7 answer;\n", "    42", "(1 row)", PROMPT);

    type(CTRL_D, "bash>");
    type("echo status $?\n", "status 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xterm", "dumb"})
  void sigtermEndsItAtThePrompt(String type) throws IOException {
    startShell(type);
    bash.descendants()
        .filter(process -> process.info().command().orElse("").endsWith("/java"))
        .forEach(ProcessHandle::destroy);

    await("bash>");
    type("echo status $?\n", "status 143");
  }
}

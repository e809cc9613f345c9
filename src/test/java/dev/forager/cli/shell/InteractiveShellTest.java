package dev.forager.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.beam.Launcher;
import dev.forager.beam.Progress;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.embedded.WarehouseWaits;
import dev.forager.error.Failures;
import dev.forager.plan.Settings;
import dev.forager.session.Session;
import dev.forager.session.report.PreviewResult;
import dev.forager.session.report.SessionListener;
import dev.forager.session.state.SessionOptions;
import dev.forager.sql.syntax.ScriptArguments;
import dev.forager.task.Outcome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys go to the real line editor, and statements to a real warehouse. */
class InteractiveShellTest {
  private static final String UP = "\020";
  private static final String STOP_HERE = "stop here";

  @TempDir Path folder;
  private final List<String> failures = new ArrayList<>();
  private final ByteArrayOutputStream echo = new ByteArrayOutputStream();
  private Terminal terminal;

  /** The user presses Ctrl-C on seeing certain words. */
  private final ByteArrayOutputStream screen =
      new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
          super.write(bytes, start, length);
          if (new String(bytes, start, length, UTF_8).contains(STOP_HERE)) {
            terminal.raise(Terminal.Signal.INT);
          }
        }
      };

  @AfterEach
  void stopListening() {
    WarehouseWaits.reportTo(null);
  }

  private List<String> type(String keys) throws IOException {
    screen.reset();
    terminal =
        new DumbTerminal(
            "test", "ansi", new ByteArrayInputStream(keys.getBytes(UTF_8)), echo, UTF_8);
    terminal.setSize(Size.of(200, 50));
    InteractiveShell.run(
        new TestHost(),
        new ScriptArguments(Map.of("who", "世界"), Map.of(), Map.of()),
        "default",
        () -> terminal,
        Map.of("XDG_STATE_HOME", folder.toString()));
    return screen.toString(UTF_8).lines().toList();
  }

  @Test
  void oneSessionOutlivesFailuresUntilQuit() throws IOException {
    List<String> shown =
        type(
            """
            SET hivevar:n=2; SET mine=1;
            SELEC 1;
            SELECT * FROM missing; SELECT 'skipped';
            SELECT ${n} n, -- a comment;
              '${who};' who WHERE 1 != 2
            ;
            SET mine;
            quit
            SELECT 'too late';
            """);

    assertThat(shown).containsExactly("n  who", "-  -----", "2  世界;", "(1 row)", "mine=1");
    assertThat(failures).hasSize(2).last().asString().contains("default.missing");
  }

  @Test
  void thePromptFollowsTheDatabaseAlsoWhenItIsDropped() throws IOException {
    assertThat(type("CREATE DATABASE logs; USE logs;\nDROP DATABASE logs;\nSHOW DATABASES;\n"))
        .containsExactly("default");
    assertThat(echo.toString(UTF_8)).containsSubsequence("forager>", "forager:logs>", "forager>");
    assertThat(failures).isEmpty();
  }

  @Test
  void ctrlCStopsTheStatementOnly() throws IOException {
    List<String> shown =
        type(
            """
            SELECT explode(array('stop here', 'unseen')) AS a; SELECT 'skipped';
            SELECT 'next' b;
            """);

    assertThat(shown).containsExactly("a", "---------", STOP_HERE, "b", "----", "next", "(1 row)");
    assertThat(failures).singleElement().asString().contains("Stopped");
  }

  @Test
  void aLaterShellRecallsWholeStatementsButNoSecret() throws IOException {
    List<String> first = type("SELECT '\\\\!'\n a;\nSET my.password=abc;\n");

    assertThat(type(UP + "\n")).isEqualTo(first).contains("\\!");
    assertThat(Files.readString(folder.resolve("forager/history"))).doesNotContain("abc");
  }

  @Test
  void completesNamesByWhatGoesBefore() throws IOException {
    type(
        """
        CREATE DATABASE logs; CREATE TABLE logs.visits (`the page` string) PARTITIONED BY (zday int);
        CREATE TEMPORARY TABLE fresh (zone string);
        SEL\t* FROM lo\tvi\twher\tzd\t= 1;
        SELECT * FROM fr\tf WHERE f.z\t= '';
        SELECT * FROM logs.visits WHERE visits.t\t= '';
        SELECT regexp_rep\t'a', 'a', 'b');
        SET forager.incrementa\t=false;
        USE lo\t;
        """);

    assertThat(failures).isEmpty();
    assertThat(Files.readAllLines(folder.resolve("forager/history")))
        .map(line -> line.substring(line.indexOf(':') + 1))
        .endsWith(
            "SELECT * FROM logs.visits where zday = 1;",
            "SELECT * FROM fresh f WHERE f.zone = '';",
            "SELECT * FROM logs.visits WHERE visits.`the page` = '';",
            "SELECT regexp_replace('a', 'a', 'b');",
            "SET forager.incremental=false;",
            "USE logs ;");
  }

  @Test
  void doesNotStartWithoutAWarehouse() throws IOException {
    Files.createFile(folder.resolve("warehouse"));

    assertThatThrownBy(() -> type("SELECT 1;\n")).hasMessageContaining("as the warehouse");
  }

  private final class TestHost implements ShellHost, SessionListener {
    @Override
    public Session open(OutputStream out) {
      CatalogAddress address = new CatalogAddress.Embedded(folder.resolve("warehouse").toString());
      return new Session(
          new SessionOptions(address, Settings.NONE, Settings.NONE, "default", null, false),
          new Launcher(List.of(), Map.of()),
          this,
          out);
    }

    @Override
    public OutputStream out() {
      return screen;
    }

    @Override
    public boolean isScreen() {
      return true;
    }

    @Override
    public void report(Throwable failure) {
      failures.add(Failures.describe(failure));
    }

    @Override
    public void note(String text) {}

    @Override
    public void onSignal(Runnable askToStop) {}

    @Override
    public void progress(Progress progress, long totalBytes, Duration elapsed) {}

    @Override
    public void loaded(Outcome outcome, Duration elapsed) {}

    @Override
    public void previewed(PreviewResult sample) {}
  }
}

package dev.forager.cli.shell;

import com.google.common.base.Ticker;
import dev.forager.catalog.embedded.WaitListener;
import dev.forager.catalog.embedded.WarehouseWaits;
import dev.forager.error.ForagerException;
import dev.forager.plan.ddl.Ddl;
import dev.forager.session.Session;
import dev.forager.session.StatementException;
import dev.forager.sql.Job;
import dev.forager.sql.JobStatement;
import dev.forager.sql.syntax.Dialogue;
import dev.forager.sql.syntax.Script;
import dev.forager.sql.syntax.ScriptArguments;
import dev.forager.sql.syntax.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jline.terminal.Terminal;

/** Runs statements as they are typed, all in one session, which outlives their failures. */
public final class InteractiveShell {
  private static final String DEFAULT = "default";

  /** No name is read as a variable in the shell's own statements. */
  private static final ScriptArguments LITERAL =
      new ScriptArguments(Map.of(), Map.of(), Map.of("hive.variable.substitute", "false"));

  private final ShellHost host;
  private final Dialogue dialogue;
  private final ShellOutput out;
  private final Session session;
  private final Interrupts interrupts;
  private final SessionNames names;

  private volatile boolean prompting;
  private volatile boolean ending;

  private InteractiveShell(
      ShellHost host, Dialogue dialogue, ShellOutput out, Session session, String database) {
    this.host = host;
    this.dialogue = dialogue;
    this.out = out;
    this.session = session;
    interrupts = new Interrupts(session, host);
    names = new SessionNames(this::answer, database);
  }

  /** Runs on the process's terminal until the user leaves. */
  public static void run(ShellHost host, ScriptArguments arguments, String database) {
    run(host, arguments, database, SystemTerminal::open, System.getenv());
  }

  interface TerminalSource {
    Terminal open() throws IOException;
  }

  static void run(
      ShellHost host,
      ScriptArguments arguments,
      String database,
      TerminalSource source,
      Map<String, String> environment) {
    ShellOutput out = new ShellOutput(host.out());
    try (Session session = host.open(out)) {
      InteractiveShell shell =
          new InteractiveShell(host, new Dialogue(arguments), out, session, database);
      host.onSignal(session::askToStop);
      // A metastore that cannot be opened would fail every statement, so it fails the start.
      String unused = shell.answer("SHOW DATABASES");
      try (Terminal terminal = source.open()) {
        shell.converse(
            new Keyboard(terminal, new NameCompleter(shell.names), history(host, environment)));
      }
    } catch (IOException e) {
      throw new ForagerException(
          "Cannot use the terminal: %s. Name a script with -f FILE or -e SQL."
              .formatted(e.getMessage()),
          e);
    }
  }

  private static Optional<Path> history(ShellHost host, Map<String, String> environment) {
    Optional<Path> file = PrivateHistory.file(environment);
    try {
      if (file.isPresent()) {
        PrivateHistory.prepare(file.get());
      }
      return file;
    } catch (IOException e) {
      host.note(
          "Cannot keep the history in %s (%s). Set %s to another file, or to off."
              .formatted(file.orElseThrow(), e, PrivateHistory.VARIABLE));
      return Optional.empty();
    }
  }

  private void converse(Keyboard keyboard) {
    if (host.isScreen()) {
      session.printWith(
          new AlignedPrinter(
              host.out(), keyboard::width, interrupts::stopIfRequested, Ticker.systemTicker()));
    }
    keyboard.onInterrupt(interrupts::press);
    host.onSignal(() -> {
      ending = true;
      interrupts.request();
      keyboard.end();
    });
    WarehouseWaits.reportTo(new ShellWaits());
    host.note("End each statement with a semicolon. Tab completes names, and Ctrl-D leaves.");
    Optional<String> typed;
    do {
      names.forget();
      interrupts.withdraw();
      prompting = true;
      typed = keyboard.read(prompt());
      prompting = false;
    } while (typed.isPresent() && runTyped(typed.get()) && !ending);
  }

  private String prompt() {
    return names.database().equals(DEFAULT) ? "forager> " : "forager:" + names.database() + "> ";
  }

  /** Tells whether the user wants to go on. */
  private boolean runTyped(String typed) {
    try {
      return dialogue.take(typed, this::runStatement);
    } catch (StatementException e) {
      host.report(e.position().file() == null ? withoutPlace(e) : e);
      return true;
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      host.report(e);
      return true;
    }
  }

  private void runStatement(Statement statement) {
    Job job = Job.check(List.of(statement));
    Ddl ddl = job.steps().get(0) instanceof JobStatement.Definition step ? step.ddl() : null;
    session.run(job);
    if (ddl instanceof Ddl.DropDatabase drop && drop.name().equals(names.database())) {
      runStatement(own("USE " + DEFAULT));
    } else if (ddl instanceof Ddl.Use use) {
      names.use(use.database());
    }
  }

  private String answer(String statement) {
    try {
      return out.capture(() -> session.run(Job.check(List.of(own(statement)))));
    } catch (StatementException e) {
      throw withoutPlace(e);
    }
  }

  /** The place is only that of the whole statement, which tells nothing outside a file. */
  private static ForagerException withoutPlace(StatementException failure) {
    return new ForagerException(String.valueOf(failure.getMessage()), failure);
  }

  private static Statement own(String text) {
    return Script.of(text).statements(LITERAL).get(0);
  }

  /** A completion is not worth a long wait. */
  private final class ShellWaits implements WaitListener {
    @Override
    public void note(String text) {
      host.note(text);
    }

    @Override
    public boolean givesUp() {
      return prompting || interrupts.isRequested();
    }
  }
}

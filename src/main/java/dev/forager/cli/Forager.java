package dev.forager.cli;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.catalog.embedded.WarehouseWaits;
import dev.forager.error.Failures;
import dev.forager.error.Position;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.session.StatementException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Runs one call of the command line, and turns its failure into a message and a status. */
public final class Forager {
  private static final int FAILED = 1;
  private static final int WRONG_CALL = 2;

  private Forager() {}

  /** Returns the exit status. */
  public static int run(Streams streams, String... arguments) {
    try (StopSignal signal = StopSignal.listen()) {
      WarehouseWaits.reportTo(new WaitNotes(streams, signal));
      return execute(commands(streams, signal), streams, arguments);
    } finally {
      WarehouseWaits.reportTo(null);
    }
  }

  private static CommandLine commands(Streams streams, StopSignal signal) {
    CommandLine line =
        new CommandLine(new RunCommand(streams, signal))
            .addSubcommand(new GuessCommand(streams))
            .addSubcommand(new RecoverCommand(streams))
            .addSubcommand(new TemplateCommand(streams))
            .addSubcommand(new MetastoreCommand(streams, signal))
            .addSubcommand("completion", completion())
            // A value is text, also if it starts with @.
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            .setOut(new PrintWriter(streams.out(), true, StandardCharsets.UTF_8))
            .setErr(new PrintWriter(streams.err(), true, StandardCharsets.UTF_8));
    line.getCommandSpec().version("forager " + version());
    return line;
  }

  private static CommandLine completion() {
    CommandLine command = new CommandLine(new AutoComplete.GenerateCompletion());
    command
        .getCommandSpec()
        .usageMessage()
        .description("Prints a completion script for bash or zsh: source <(forager completion)");
    return command;
  }

  private static int execute(CommandLine line, Streams streams, String[] arguments) {
    boolean verbose = List.of(arguments).contains("--verbose");
    try {
      return new CommandLine.RunLast().execute(line.parseArgs(arguments));
    } catch (CommandLine.ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      return report(
          new UsageException(e.getMessage() + "\nSee " + command + " --help."), streams, false);
    } catch (CommandLine.ExecutionException e) {
      return report(Objects.requireNonNullElse(e.getCause(), e), streams, verbose);
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      return report(e, streams, verbose);
    }
  }

  /** Shows the failure, and gives the exit status that it calls for. */
  @CanIgnoreReturnValue
  static int report(Throwable failure, Streams streams, boolean verbose) {
    Position position = positionOf(failure);
    String place = position == null ? "" : position + ": ";
    // A message may quote a file's name or a script's output.
    List<String> lines = Failures.describe(failure).lines().map(Printable::of).toList();
    streams.err().println("forager: " + place + String.join("\n  ", lines));
    if (verbose) {
      failure.printStackTrace(streams.err());
    }
    return failure instanceof UsageException ? WRONG_CALL : FAILED;
  }

  private static @Nullable Position positionOf(Throwable failure) {
    if (failure instanceof UsageException wrong) {
      return wrong.position();
    }
    return failure instanceof StatementException failed ? failed.position() : null;
  }

  private static String version() {
    return Objects.requireNonNullElse(
        Forager.class.getPackage().getImplementationVersion(), "(not packaged)");
  }
}

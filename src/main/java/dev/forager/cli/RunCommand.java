package dev.forager.cli;

import dev.forager.beam.Launcher;
import dev.forager.catalog.SiteFiles;
import dev.forager.cli.shell.InteractiveShell;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import dev.forager.session.Session;
import dev.forager.session.state.SessionOptions;
import dev.forager.sql.Job;
import dev.forager.sql.syntax.Parameter;
import dev.forager.sql.syntax.Script;
import dev.forager.sql.syntax.ScriptArguments;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** {@code forager -f job.hql}. */
@Command(
    name = "forager",
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {
      "forager [-f FILE | -e SQL] [OPTION...] [--NAME=VALUE...]",
      "       forager COMMAND [OPTION...]"
    },
    description = {
      "Runs a HiveQL script that loads raw logs into Hive tables.",
      "With no script, and on a terminal, it is a shell.",
      "--NAME=VALUE sets the script's variable of that name, or else a Beam option such as --runner.",
      ""
    },
    footer = {"", "Exit status: 0 done, 1 a statement failed, 2 a wrong call or script."})
final class RunCommand implements Runnable {
  private final Streams streams;
  private final StopSignal signal;

  @Mixin final ScriptOptions source = new ScriptOptions();
  @Mixin final CatalogOptions catalog = new CatalogOptions();
  @Mixin final CommonOptions common = new CommonOptions();

  @Option(
      names = {"-d", "--define", "--hivevar", "-hivevar"},
      paramLabel = "K=V",
      order = 10,
      description = "Give $${hivevar:K} a value.")
  List<String> variables = new ArrayList<>();

  @Option(
      names = {"--hiveconf", "-hiveconf"},
      paramLabel = "K=V",
      order = 11,
      description = "Start with SET K=V.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--report",
      paramLabel = "FILE",
      order = 30,
      description = "Write each load's counts as JSON.")
  @Nullable Path report;

  @Option(
      names = "--runId",
      paramLabel = "ID",
      order = 31,
      description = "Make a retry under the same ID skip what has finished.")
  @Nullable String runId;

  @Option(
      names = "--preview",
      order = 32,
      description = "Show the first rows and rejects of each load, and change nothing.")
  boolean preview;

  @Option(
      names = {"-S", "--silent"},
      order = 33,
      description = "Show no progress.")
  boolean silent;

  @Option(names = "--version", versionHelp = true, order = 101, description = "Show the version.")
  boolean version;

  @Unmatched List<String> others = new ArrayList<>();

  RunCommand(Streams streams, StopSignal signal) {
    this.streams = streams;
    this.signal = signal;
  }

  @Override
  public void run() {
    checkOthers();
    try (Report counts = new Report(report)) {
      Settings site = SiteFiles.read();
      Terminal terminal = new Terminal(streams, ProgressLine.of(streams, !silent), counts);
      // The launcher knows whether standard input is a keyboard; Java does not.
      if (!source.isGiven() && Boolean.getBoolean("forager.keyboard")) {
        runShell(site, terminal);
      } else {
        runScript(site, terminal);
      }
    }
  }

  private void runScript(Settings site, Terminal terminal) {
    Script script = source.read(streams.in(), site);
    ScriptArguments arguments = arguments(takeParameters(script));
    try (Session session = open(site, arguments, terminal, streams.out())) {
      signal.onSignal(session::askToStop);
      session.run(Job.check(script.statements(arguments)));
    }
  }

  private void runShell(Settings site, Terminal terminal) {
    if (runId != null) {
      throw new UsageException(
          "Cannot use --runId in the shell, which has no script to retry. Name one with -f FILE.");
    }
    ScriptArguments arguments = arguments(Map.of());
    InteractiveShell.run(
        new ShellCall(
            streams, signal, terminal, out -> open(site, arguments, terminal, out), common.verbose),
        arguments,
        database());
  }

  private ScriptArguments arguments(Map<String, String> parameters) {
    return new ScriptArguments(pairs(variables), parameters, pairs(settings));
  }

  private Session open(
      Settings site, ScriptArguments arguments, Terminal terminal, OutputStream out) {
    SessionOptions options =
        new SessionOptions(
            catalog.address(site),
            site,
            new Settings(arguments.settings()),
            database(),
            runId,
            preview);
    return new Session(
        options,
        new Launcher(others, arguments.parameters()),
        terminal,
        ScreenOutput.isNeeded() ? new ScreenOutput(out) : out);
  }

  private String database() {
    return catalog.database.toLowerCase(Locale.ROOT);
  }

  /** Picocli's own splitting gives quotes a meaning, and warns about a lone one. */
  private static Map<String, String> pairs(List<String> arguments) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String argument : arguments) {
      int equals = argument.indexOf('=');
      if (equals <= 0) {
        throw new UsageException(
            "Cannot use '%s' as a variable or setting. Write NAME=VALUE."
                .formatted(Printable.of(argument)));
      }
      pairs.put(argument.substring(0, equals), argument.substring(equals + 1));
    }
    return pairs;
  }

  private void checkOthers() {
    for (String other : others) {
      if (!other.startsWith("--")) {
        throw new UsageException(
            "Cannot use the argument '%s'. A script takes -f, and other options --NAME=VALUE. See forager --help."
                .formatted(Printable.of(other)));
      }
    }
  }

  /** Moves the arguments that name a variable of the script out of those that go to Beam. */
  private Map<String, String> takeParameters(Script script) {
    Set<String> names =
        script.parameters().stream().map(Parameter::name).collect(Collectors.toSet());
    Map<String, String> parameters = new HashMap<>();
    for (String other : List.copyOf(others)) {
      String[] pair = other.substring(2).split("=", 2);
      if (pair.length == 2 && names.contains(pair[0])) {
        parameters.put(pair[0], pair[1]);
        others.remove(other);
      }
    }
    return parameters;
  }
}

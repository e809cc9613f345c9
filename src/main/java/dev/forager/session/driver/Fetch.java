package dev.forager.session.driver;

import dev.forager.beam.Launcher;
import dev.forager.error.ForagerException;
import dev.forager.session.state.Cancellation;
import dev.forager.session.state.SessionSettings;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanSummary;
import dev.forager.task.TaskOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Prints a {@code SELECT}. Like Hive's fetch task, it runs in this process and starts no job. */
public final class Fetch {
  private final SessionSettings settings;
  private final SessionListener listener;
  private final Cancellation cancellation;
  private ResultPrinter printer;

  public Fetch(
      SessionSettings settings,
      SessionListener listener,
      Cancellation cancellation,
      OutputStream out) {
    this.settings = settings;
    this.listener = listener;
    this.cancellation = cancellation;
    this.printer = new TabbedPrinter(settings, out);
  }

  public void printWith(ResultPrinter other) {
    printer = other;
  }

  void run(BoundQuery query) throws IOException {
    PlannedQuery plan =
        query.plan(
            settings.configuration(), Launcher.localThreads(), BoundQuery.Delivery.IN_ONE_STREAM);
    ResultPrinter.Result result = printer.begin(query.outputs().get(0).columns());
    TaskOutput output =
        TaskOutput.of(List.of(result))
            .withProgress((bytes, lines, rejected) -> cancellation.stopIfRequested());
    List<ScanResult> results = LocalStages.run(plan, output, Launcher.localThreads());
    result.end();
    ScanSummary summary = plan.summary(results);
    ScanNotes.ofSelect(summary, plan.unfinished()).forEach(listener::note);
    if (summary.refusal().isPresent()) {
      throw new ForagerException(summary.refusal().get());
    }
  }
}

package dev.forager.session.driver;

import dev.forager.beam.Launcher;
import dev.forager.beam.LoadRunner;
import dev.forager.error.ForagerException;
import dev.forager.session.driver.BoundQuery.Delivery;
import dev.forager.session.report.ResultPrinter;
import dev.forager.session.report.ScanNotes;
import dev.forager.session.report.SessionListener;
import dev.forager.session.report.TabbedPrinter;
import dev.forager.session.state.Cancellation;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.source.ScanPlan;
import dev.forager.task.Load;
import dev.forager.task.ResultFiles;
import dev.forager.task.TaskOutput;
import dev.forager.task.UserCode;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Prints a {@code SELECT}. Like Hive's fetch task it runs in this process, unless it shuffles and
 * the session has a cluster for that.
 */
public final class Fetch {
  private final SessionSettings settings;
  private final SessionTables tables;
  private final LoadRunner runner;
  private final SessionListener listener;
  private final Cancellation cancellation;
  private ResultPrinter printer;

  public Fetch(
      SessionSettings settings,
      SessionTables tables,
      LoadRunner runner,
      SessionListener listener,
      Cancellation cancellation,
      OutputStream out) {
    this.settings = settings;
    this.tables = tables;
    this.runner = runner;
    this.listener = listener;
    this.cancellation = cancellation;
    this.printer = new TabbedPrinter(settings, out);
  }

  public void printWith(ResultPrinter other) {
    printer = other;
  }

  void print(BoundQuery query) throws IOException {
    run(query, printer);
  }

  /** Gives the rows to {@code taker}, and not to the session's printer. */
  void run(BoundQuery query, ResultPrinter taker) throws IOException {
    ScanPlan input = query.list(settings.configuration(), Launcher.localThreads());
    PlannedQuery here = query.reading(input, Delivery.IN_ONE_STREAM);
    boolean shuffles =
        here.query().stages().exchanges().stream().anyMatch(exchange -> !exchange.isBroadcast());
    boolean needsJob =
        shuffles && !input.works().isEmpty() && !tables.isPreview() && !runner.isDirect();
    ResultPrinter.Result result = taker.begin(query.outputs().get(0).columns());
    ResultFiles.Account account =
        needsJob
            ? asJob(query.reading(input.among(runner.parallelism()), Delivery.BY_TASK), result)
            : inProcess(here, result);
    result.end();
    ScanNotes.ofSelect(account.counts(), account.notes(), input.unfinished())
        .forEach(listener::note);
    if (account.refusal() != null) {
      throw new ForagerException(account.refusal());
    }
  }

  private ResultFiles.Account inProcess(PlannedQuery plan, BatchSink result) {
    TaskOutput output =
        TaskOutput.of(List.of(result))
            .withProgress((bytes, lines, rejected) -> cancellation.stopIfRequested());
    return ResultFiles.Account.of(
        plan.summary(LocalStages.run(plan, output, Launcher.localThreads())), List.of());
  }

  private ResultFiles.Account asJob(PlannedQuery plan, BatchSink result) {
    return tables
        .catalog()
        .withScratchFolder(
            tables.database(),
            folder -> {
              Load job =
                  new Load(plan.query(), List.of(), tables.address(), List.of(), null, folder);
              runner.run(job, plan.tasks(), progress -> cancellation.stopIfRequested());
              return UserCode.with(
                  List.of(), () -> ResultFiles.read(job, settings.configuration(), result));
            });
  }
}

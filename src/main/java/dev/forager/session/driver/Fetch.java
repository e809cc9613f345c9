package dev.forager.session.driver;

import dev.forager.beam.Launcher;
import dev.forager.error.ForagerException;
import dev.forager.plan.Relation;
import dev.forager.session.state.Background;
import dev.forager.session.state.Cancellation;
import dev.forager.session.state.SessionSettings;
import dev.forager.source.ScanTask;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanSummary;
import dev.forager.sql.optimizer.Relations;
import dev.forager.task.QueryTask;
import dev.forager.task.TaskOutput;
import dev.forager.vector.BatchSink;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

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
    Relation rows = query.outputs().get(0);
    boolean inParallel =
        rows instanceof Relation.Count count && !Relations.needsOneTask(count.input());
    PlannedQuery plan =
        query.plan(settings.configuration(), inParallel ? Launcher.localThreads() : 1);
    ResultPrinter.Result result = printer.begin(rows.columns());
    List<ScanResult> results =
        inParallel ? count(plan, result) : run(plan, plan.scan().tasks().get(0), result);
    result.end();

    ScanSummary summary = plan.summary(results);
    ScanNotes.ofSelect(summary, plan.scan().unfinished()).forEach(listener::note);
    if (summary.refusal().isPresent()) {
      throw new ForagerException(summary.refusal().get());
    }
  }

  /** Each task counts its own share. */
  private List<ScanResult> count(PlannedQuery plan, BatchSink result) throws IOException {
    LongAdder total = new LongAdder();
    BatchSink adder = batch -> total.add(((LongColumnVector) batch.cols[0]).vector[0]);
    Queue<ScanTask> waiting = new ConcurrentLinkedQueue<>(plan.scan().tasks());
    List<Background<List<ScanResult>>> workers =
        Stream.generate(() -> Background.make("count", () -> drain(waiting, plan, adder)))
            .limit(Launcher.localThreads())
            .toList();
    try {
      List<ScanResult> results = workers.stream().flatMap(worker -> worker.get().stream()).toList();
      VectorizedRowBatch row = Vectors.batch(plan.query().outputs().get(0).columns());
      ((LongColumnVector) row.cols[0]).vector[0] = total.sum();
      row.size = 1;
      result.accept(row);
      return results;
    } finally {
      waiting.clear();
    }
  }

  private List<ScanResult> drain(Queue<ScanTask> waiting, PlannedQuery plan, BatchSink sink) {
    List<ScanResult> results = new ArrayList<>();
    for (ScanTask task = waiting.poll(); task != null; task = waiting.poll()) {
      results.addAll(run(plan, task, sink));
    }
    return results;
  }

  private List<ScanResult> run(PlannedQuery plan, ScanTask task, BatchSink sink) {
    return QueryTask.run(
        plan.query(),
        task,
        TaskOutput.of(List.of(sink))
            .withProgress((bytes, lines, rejected) -> cancellation.stopIfRequested()));
  }
}

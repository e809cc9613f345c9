package dev.forager.task;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.exec.QueryRun;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.expression.Functions;
import dev.forager.exec.memory.MemoryPool;
import dev.forager.plan.Split;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Stage;
import dev.forager.source.SourceScanner;
import dev.forager.source.StageTask;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.sql.optimizer.Relations;
import dev.forager.storage.Storage;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * The fused step: one task's bytes or blocks become result rows and blocks on one thread. Every
 * query runs through it, whether for a {@code SELECT}, a preview, a load or the Java API.
 */
public final class QueryTask implements AutoCloseable {
  /** A sample of keys is not worth reading a source to its end for. */
  private static final long SAMPLED_LINES = 1 << 17;

  private final QueryPlan plan;
  private final int stageNumber;
  private final Stage stage;
  private final Configuration configuration;
  private final TaskOutput output;
  private final Functions functions;
  private final QueryRun query;
  private long uncountedLines;

  /** For a thread that has the plan's jars already. */
  QueryTask(QueryPlan plan, StageTask task, Configuration configuration, TaskOutput output) {
    this(plan, task.stage(), seed(plan, task), configuration, output);
  }

  QueryTask(
      QueryPlan plan, int stageNumber, long seed, Configuration configuration, TaskOutput output) {
    this.plan = plan;
    this.stageNumber = stageNumber;
    this.stage = plan.stages().stages().get(stageNumber);
    this.configuration = configuration;
    this.output = output;
    MemoryPool memory =
        MemoryPool.forOperators(plan.environment().settings(), output.concurrentTasks());
    functions = Functions.open(plan.environment(), configuration, seed);
    try {
      TaskContext task =
          new TaskContext(
              functions.compiler(), memory, output.transport(), output.progress()::stopIfAsked);
      query = QueryRun.open(stage, plan.stages().exchanges(), output.rows()::get, task);
    } catch (RuntimeException | Error e) {
      functions.close();
      throw e;
    }
  }

  /** The same for each attempt at a task, and for no other task. */
  private static long seed(QueryPlan plan, StageTask task) {
    Instant now = plan.environment().now();
    return Hashing.murmur3_128()
        .newHasher()
        .putLong(now.getEpochSecond())
        .putInt(now.getNano())
        .putInt(task.stage())
        .putInt(task.index())
        .hash()
        .asLong();
  }

  /** Runs one of the plan's tasks on this thread, and gives its account of the lines. */
  public static List<ScanResult> run(QueryPlan plan, StageTask task, TaskOutput output) {
    return UserCode.with(
        plan.environment().jars(),
        () -> {
          try (QueryTask open =
              new QueryTask(
                  plan, task, Storage.configuration(plan.environment().settings()), output)) {
            return open.read(task);
          }
        });
  }

  /** Takes the task's share of the stage's input, and finishes. */
  List<ScanResult> read(StageTask task) throws IOException {
    if (task.index() == 0) {
      query.emitValues();
    }
    query.receive(task.index());
    Map<Integer, List<Split>> bySource =
        task.splits().stream()
            .collect(Collectors.groupingBy(Split::source, LinkedHashMap::new, Collectors.toList()));
    Set<Integer> lookups = Relations.lookupSources(plan.outputs());
    List<ScanResult> results = new ArrayList<>();
    for (Map.Entry<Integer, List<Split>> own : bySource.entrySet()) {
      int source = own.getKey();
      if (plan.stages().stageCounting(source) == stageNumber) {
        ScanResult result = scanAndCount(source, own.getValue(), lookups.contains(source));
        results.add(lookups.contains(source) ? result.asLookup() : result);
      } else {
        scanAhead(source, own.getValue(), lookups.contains(source));
      }
    }
    finish();
    return List.copyOf(results);
  }

  /**
   * The last stage that reads a source accounts for it, so it reads all that any other may have.
   */
  private ScanResult scanAndCount(int source, List<Split> splits, boolean isLookup)
      throws IOException {
    boolean isOnlyReader = plan.stages().stagesScanning(source).count() == 1;
    ScanProgress progress =
        isLookup
            ? (bytes, lines, rejected) -> output.progress().advance(bytes, 0, 0)
            : output.progress();
    return scan(
        source,
        splits,
        output.rejects(),
        progress,
        () ->
            (isOnlyReader && query.isSatisfiedWith(source))
                || (!isLookup && output.hasEnough().getAsBoolean()));
  }

  private void scanAhead(int source, List<Split> splits, boolean isLookup) throws IOException {
    boolean samples =
        stage.sends().stream()
            .allMatch(feed ->
                plan.stages().exchanges().get(feed.target()).content()
                    instanceof Exchange.KeySample);
    ScanProgress progress =
        (bytes, lines, rejected) -> {
          uncountedLines += lines;
          output.progress().stopIfAsked();
        };
    scan(
        source,
        splits,
        batch -> {},
        progress,
        () ->
            query.isSatisfiedWith(source)
                || (samples
                    && !isLookup
                    && stage.outputs().isEmpty()
                    && uncountedLines > SAMPLED_LINES));
  }

  /** Takes a source's batches from the caller instead, who must {@link #finish}. */
  BatchSink input(int source) {
    return query.input(source);
  }

  void finish() throws IOException {
    query.finish();
  }

  @Override
  public void close() {
    try (functions) {
      query.close();
    }
  }

  @CanIgnoreReturnValue
  private ScanResult scan(
      int source,
      List<Split> splits,
      BatchSink rejects,
      ScanProgress listener,
      BooleanSupplier done)
      throws IOException {
    try (SourceScanner scanner =
        new SourceScanner(
            plan.sources().get(source),
            plan.stages().columnsRead().get(source),
            plan.environment().settings(),
            configuration,
            query.input(source),
            rejects,
            done,
            listener)) {
      for (Split split : splits) {
        scanner.scan(split);
      }
      return scanner.finish();
    }
  }
}

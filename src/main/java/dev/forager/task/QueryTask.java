package dev.forager.task;

import com.google.common.collect.Lists;
import dev.forager.exec.QueryRun;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Split;
import dev.forager.source.ScanTask;
import dev.forager.source.SourceScanner;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.storage.Storage;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/**
 * The fused step: one task's bytes become lines, columns and result rows on one thread. Every query
 * runs through it, whether for a {@code SELECT}, a preview, a load or the Java API.
 */
public final class QueryTask implements AutoCloseable {
  private final QueryPlan plan;
  private final Configuration configuration;
  private final TaskOutput output;
  private final Functions functions;
  private final QueryRun query;

  /** For a thread that has the plan's jars already. */
  QueryTask(QueryPlan plan, Configuration configuration, TaskOutput output) {
    this.plan = plan;
    this.configuration = configuration;
    this.output = output;
    List<QueryRun.Output> outputs =
        IntStream.range(0, output.rows().size())
            .mapToObj(i -> new QueryRun.Output(plan.outputs().get(i), output.rows().get(i)))
            .toList();
    functions = Functions.open(plan.environment(), configuration);
    try {
      query = QueryRun.open(outputs, functions);
    } catch (RuntimeException | Error e) {
      functions.close();
      throw e;
    }
  }

  /** Runs one of the plan's tasks on this thread, and gives its account of the lines. */
  public static List<ScanResult> run(QueryPlan plan, ScanTask task, TaskOutput output) {
    return UserCode.with(
        plan.environment().jars(),
        () -> {
          try (QueryTask open =
              new QueryTask(plan, Storage.configuration(plan.environment().settings()), output)) {
            return open.read(task);
          }
        });
  }

  /** Reads the lookups and the task's own share, and finishes. */
  List<ScanResult> read(ScanTask task) throws IOException {
    // What all tasks have in common is counted and emitted by the first alone.
    boolean first = task.index() == 0;
    List<ScanResult> lookups =
        scan(
            plan.lookups(),
            first ? output.rejects() : batch -> {},
            (bytes, lines, rejected) -> output.progress().advance(0, 0, 0));
    query.lookupsLoaded();
    List<ScanResult> results =
        new ArrayList<>(first ? Lists.transform(lookups, ScanResult::asLookup) : List.of());
    if (first) {
      query.emitValues();
    }
    results.addAll(scan(task.splits(), output.rejects(), output.progress()));
    finish();
    return List.copyOf(results);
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

  private List<ScanResult> scan(List<Split> splits, BatchSink rejects, ScanProgress listener)
      throws IOException {
    Map<Integer, List<Split>> bySource =
        splits.stream()
            .collect(Collectors.groupingBy(Split::source, LinkedHashMap::new, Collectors.toList()));
    BooleanSupplier done = () -> query.satisfied() || output.hasEnough().getAsBoolean();
    List<ScanResult> results = new ArrayList<>();
    for (Map.Entry<Integer, List<Split>> source : bySource.entrySet()) {
      try (SourceScanner scanner =
          new SourceScanner(
              plan.sources().get(source.getKey()),
              query.columnsRead(source.getKey()),
              plan.environment().settings(),
              configuration,
              query.input(source.getKey()),
              rejects,
              done,
              listener)) {
        for (Split split : source.getValue()) {
          if (!done.getAsBoolean()) {
            scanner.scan(split);
          }
        }
        results.add(scanner.finish());
      }
    }
    return results;
  }
}

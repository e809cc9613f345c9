package dev.forager.task;

import com.google.common.collect.Lists;
import dev.forager.exec.QueryRun;
import dev.forager.exec.udf.Functions;
import dev.forager.source.ScanTask;
import dev.forager.source.SourceScanner;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.source.file.FileRange;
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

/** The fused step: one task's bytes become lines, columns and result rows on one thread. */
public final class QueryTask {
  private final QueryPlan plan;
  private final Configuration configuration;
  private final ScanProgress progress;
  private final BooleanSupplier enough;

  public QueryTask(QueryPlan plan, Configuration configuration, ScanProgress progress) {
    this(plan, configuration, progress, () -> false);
  }

  /** A task that takes only a sample: it stops reading once {@code enough} is true. */
  public QueryTask(
      QueryPlan plan, Configuration configuration, ScanProgress progress, BooleanSupplier enough) {
    this.enough = enough;
    this.plan = plan;
    this.configuration = configuration;
    this.progress = progress;
  }

  /** Sends the rows of each of the plan's outputs to the sink at the same position. */
  public List<ScanResult> run(ScanTask task, List<? extends BatchSink> sinks, BatchSink rejects)
      throws IOException {
    List<QueryRun.Output> outputs =
        IntStream.range(0, sinks.size())
            .mapToObj(i -> new QueryRun.Output(plan.outputs().get(i), sinks.get(i)))
            .toList();
    try (Functions functions = Functions.open(plan.environment(), configuration);
        QueryRun query = QueryRun.open(outputs, functions)) {
      // What all tasks have in common is counted and emitted by the first alone.
      boolean first = task.index() == 0;
      List<ScanResult> lookups =
          scan(
              plan.lookups(),
              query,
              first ? rejects : batch -> {},
              (bytes, lines, rejected) -> progress.advance(0, 0, 0));
      query.lookupsLoaded();
      List<ScanResult> results =
          new ArrayList<>(first ? Lists.transform(lookups, ScanResult::asLookup) : List.of());
      if (first) {
        query.emitValues();
      }
      results.addAll(scan(task.ranges(), query, rejects, progress));
      query.finish();
      return List.copyOf(results);
    }
  }

  private List<ScanResult> scan(
      List<FileRange> ranges, QueryRun query, BatchSink rejects, ScanProgress listener)
      throws IOException {
    Map<Integer, List<FileRange>> bySource =
        ranges.stream()
            .collect(
                Collectors.groupingBy(FileRange::source, LinkedHashMap::new, Collectors.toList()));
    BooleanSupplier done = () -> query.satisfied() || enough.getAsBoolean();
    List<ScanResult> results = new ArrayList<>();
    for (Map.Entry<Integer, List<FileRange>> source : bySource.entrySet()) {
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
        for (FileRange range : source.getValue()) {
          if (!done.getAsBoolean()) {
            scanner.scan(range);
          }
        }
        results.add(scanner.finish());
      }
    }
    return results;
  }
}

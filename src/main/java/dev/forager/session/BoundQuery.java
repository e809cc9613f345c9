package dev.forager.session;

import dev.forager.exec.QueryRun;
import dev.forager.exec.udf.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableReference;
import dev.forager.source.ScanPlan;
import dev.forager.source.ScanPlanner;
import dev.forager.sql.analyzer.Binder;
import dev.forager.sql.analyzer.Query;
import dev.forager.sql.optimizer.PartitionPruner;
import dev.forager.sql.optimizer.Relations;
import dev.forager.task.QueryPlan;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** A statement's relations and the tables that they read, before any file is listed. */
record BoundQuery(Environment environment, List<Source> sources, List<Relation> outputs) {
  static BoundQuery of(
      Query query,
      Environment environment,
      Function<TableReference, Source> tables,
      Functions functions) {
    Binder binder = new Binder(tables, functions);
    List<Relation> outputs = binder.bind(query);
    return new BoundQuery(environment, binder.sources(), outputs);
  }

  /** With its sources' partitions, which can be pruned only once the outputs are known. */
  BoundQuery withSources(IntFunction<Source> byIndex) {
    return new BoundQuery(
        environment, IntStream.range(0, sources.size()).mapToObj(byIndex).toList(), outputs);
  }

  /** With its final outputs, which are compiled once here so that their faults show at once. */
  BoundQuery finished(List<Relation> finalOutputs, List<Source> finalSources, Functions functions) {
    QueryRun.open(
            finalOutputs.stream().map(rows -> new QueryRun.Output(rows, batch -> {})).toList(),
            functions)
        .close();
    return new BoundQuery(
        environment, PartitionPruner.prune(finalSources, finalOutputs, functions), finalOutputs);
  }

  Set<Integer> lookupSources() {
    return Relations.lookupSources(outputs);
  }

  ScanPlan scan(Configuration configuration, int parallelism) {
    return ScanPlanner.plan(
        sources, lookupSources(), environment.settings(), configuration, parallelism);
  }

  QueryPlan reading(ScanPlan scan) {
    return new QueryPlan(environment, sources, outputs, scan.lookupRanges());
  }

  boolean needsOneTask() {
    return outputs.stream().anyMatch(Relations::needsOneTask);
  }
}

package dev.forager.session.driver;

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

/**
 * A statement's relations and the tables that they read, before any file is listed.
 *
 * @param functions open for as long as the statement is being planned and run
 */
public record BoundQuery(
    Environment environment, Functions functions, List<Source> sources, List<Relation> outputs) {
  static BoundQuery of(
      Query query,
      Environment environment,
      Function<TableReference, Source> tables,
      Functions functions) {
    Binder binder = new Binder(tables, functions);
    List<Relation> outputs = binder.bind(query);
    return new BoundQuery(environment, functions, binder.sources(), outputs);
  }

  /** With its sources' partitions, which can be pruned only once the outputs are known. */
  BoundQuery withSources(IntFunction<Source> byIndex) {
    return new BoundQuery(
        environment,
        functions,
        IntStream.range(0, sources.size()).mapToObj(byIndex).toList(),
        outputs);
  }

  /** With only the rows of these inserts as its outputs. */
  BoundQuery feeding(List<PlannedInsert> inserts) {
    return new BoundQuery(
        environment, functions, sources, inserts.stream().map(PlannedInsert::rows).toList());
  }

  /** In its final form, which is compiled once here so that its faults show at once. */
  BoundQuery optimized() {
    compile().close();
    return new BoundQuery(
        environment, functions, PartitionPruner.prune(sources, outputs, functions), outputs);
  }

  /** Lists the sources, and deals their splits out to about so many tasks at a time. */
  PlannedQuery plan(Configuration configuration, int parallelism) {
    return reading(
        ScanPlanner.plan(
            sources, lookupSources(), environment.settings(), configuration, parallelism));
  }

  PlannedQuery reading(ScanPlan scan) {
    return new PlannedQuery(
        new QueryPlan(environment, sources, outputs, scan.lookupRanges()), scan);
  }

  /** For each source, the positions of the columns that the outputs need. */
  List<Set<Integer>> columnsRead() {
    try (QueryRun run = compile()) {
      return IntStream.range(0, sources.size()).mapToObj(run::columnsRead).toList();
    }
  }

  Set<Integer> lookupSources() {
    return Relations.lookupSources(outputs);
  }

  /** How many of the tasks at hand it can use. */
  int parallelism(int available) {
    return outputs.stream().anyMatch(Relations::needsOneTask) ? 1 : available;
  }

  private QueryRun compile() {
    return QueryRun.open(
        outputs.stream().map(rows -> new QueryRun.Output(rows, batch -> {})).toList(), functions);
  }
}

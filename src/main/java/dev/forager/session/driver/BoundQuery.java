package dev.forager.session.driver;

import dev.forager.exec.QueryRun;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.source.FileSplits;
import dev.forager.source.ScanPlan;
import dev.forager.source.ScanPlanner;
import dev.forager.source.SplitSource;
import dev.forager.source.file.Lister;
import dev.forager.sql.optimizer.LogicalPlan;
import dev.forager.sql.optimizer.Optimizer;
import dev.forager.sql.optimizer.Relations;
import dev.forager.table.WarehouseTable;
import dev.forager.task.QueryPlan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/**
 * A statement's relations and the tables that they read, before any file is listed.
 *
 * @param functions open for as long as the statement is being planned and run
 * @param tables those of the sources, apart from {@link GivenRows}
 */
public record BoundQuery(
    Environment environment,
    Functions functions,
    Map<TableName, WarehouseTable> tables,
    List<Source> sources,
    List<Relation> outputs) {

  /** With its sources' partitions, which can be pruned only once the outputs are known. */
  BoundQuery withSources(IntFunction<Source> byIndex) {
    return new BoundQuery(
        environment,
        functions,
        tables,
        IntStream.range(0, sources.size()).mapToObj(byIndex).toList(),
        outputs);
  }

  /** With only the rows of these inserts as its outputs. */
  BoundQuery feeding(List<PlannedInsert> inserts) {
    return new BoundQuery(
        environment,
        functions,
        tables,
        sources,
        inserts.stream().map(PlannedInsert::rows).toList());
  }

  /** In its final form, which is compiled once here so that its faults show at once. */
  BoundQuery optimized() {
    LogicalPlan plan = Optimizer.optimize(logicalPlan(), functions);
    BoundQuery optimized =
        new BoundQuery(environment, functions, tables, plan.sources(), plan.outputs());
    optimized.compile().close();
    return optimized;
  }

  LogicalPlan logicalPlan() {
    return new LogicalPlan(sources, outputs);
  }

  /** Lists the sources, and deals their splits out to about so many tasks at a time. */
  PlannedQuery plan(Configuration configuration, int parallelism) {
    FileSplits files = new FileSplits(new Lister(configuration));
    List<SplitSource> splits =
        IntStream.range(0, sources.size()).mapToObj(number -> splits(number, files)).toList();
    return reading(ScanPlanner.plan(splits, lookupSources(), parallelism));
  }

  SplitSource splits(int number, FileSplits files) {
    Source source = sources.get(number);
    WarehouseTable table = tables.get(source.name());
    return table == null
        ? files.list(number, source, environment.settings())
        : table.splits(number, source, environment.settings(), files);
  }

  PlannedQuery reading(ScanPlan scan) {
    return new PlannedQuery(new QueryPlan(environment, sources, outputs, scan.lookups()), scan);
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

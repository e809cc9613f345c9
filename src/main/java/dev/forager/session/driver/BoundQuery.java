package dev.forager.session.driver;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.stage.Stage;
import dev.forager.plan.stage.StagePlan;
import dev.forager.source.FileSplits;
import dev.forager.source.ScanPlan;
import dev.forager.source.ScanPlanner;
import dev.forager.source.SplitSource;
import dev.forager.source.StageTask;
import dev.forager.source.file.Lister;
import dev.forager.sql.insert.SortedBuckets;
import dev.forager.sql.optimizer.LogicalPlan;
import dev.forager.sql.optimizer.Optimizer;
import dev.forager.sql.optimizer.Relations;
import dev.forager.sql.stage.Sizes;
import dev.forager.sql.stage.StagePlanner;
import dev.forager.table.WarehouseTable;
import dev.forager.task.QueryPlan;
import java.util.ArrayList;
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

  /** How the result's rows are taken. */
  enum Delivery {
    /** One after another, as on a screen. */
    IN_ONE_STREAM,
    /** From each task for itself, as into files. */
    BY_TASK
  }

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
        inserts.stream()
            .map(each -> SortedBuckets.arrange(each.rows(), each.target(), functions))
            .toList());
  }

  /** As the optimizer leaves it. */
  BoundQuery optimized() {
    LogicalPlan plan = Optimizer.optimize(logicalPlan(), functions);
    return new BoundQuery(environment, functions, tables, plan.sources(), plan.outputs());
  }

  LogicalPlan logicalPlan() {
    return new LogicalPlan(sources, outputs);
  }

  /** Lists the sources, and deals their splits out to about so many tasks at a time. */
  PlannedQuery plan(Configuration configuration, int parallelism, Delivery delivery) {
    return reading(list(configuration, parallelism), delivery);
  }

  ScanPlan list(Configuration configuration, int parallelism) {
    FileSplits files = new FileSplits(new Lister(configuration));
    List<SplitSource> splits =
        IntStream.range(0, sources.size()).mapToObj(number -> splits(number, files)).toList();
    return ScanPlanner.plan(splits, parallelism);
  }

  SplitSource splits(int number, FileSplits files) {
    Source source = sources.get(number);
    WarehouseTable table = tables.get(source.name());
    return table == null
        ? files.list(number, source, environment.settings())
        : table.splits(number, source, environment.settings(), files);
  }

  /** Cuts it into stages that suit the size of its input. */
  PlannedQuery reading(ScanPlan scan, Delivery delivery) {
    StagePlan stages = stages(scan, delivery);
    List<StageTask> tasks = new ArrayList<>();
    for (int number = 0; number < stages.stages().size(); number++) {
      Stage stage = stages.stages().get(number);
      if (stage.scans()) {
        ScanPlan own = scan.of(stage.sources());
        boolean inOneTask =
            stage.inOneTask() || (delivery == Delivery.IN_ONE_STREAM && !stage.outputs().isEmpty());
        tasks.addAll((inOneTask ? own.among(1) : own).tasks(number));
      }
    }
    return new PlannedQuery(
        new QueryPlan(environment, sources, outputs, stages), tasks, scan.unfinished());
  }

  /**
   * For each source, the positions of the columns that the outputs need. It finds any fault too.
   */
  List<Set<Integer>> columnsRead() {
    return stages(new ScanPlan(List.of(), List.of(), 1), Delivery.IN_ONE_STREAM).columnsRead();
  }

  private StagePlan stages(ScanPlan scan, Delivery delivery) {
    Sizes sizes = new Sizes(scan::weightOf, scan.parallelism(), environment.settings());
    return StagePlanner.plan(logicalPlan(), sizes, delivery == Delivery.BY_TASK, functions);
  }

  Set<Integer> lookupSources() {
    return Relations.lookupSources(outputs);
  }
}

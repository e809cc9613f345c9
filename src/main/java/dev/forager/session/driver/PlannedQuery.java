package dev.forager.session.driver;

import dev.forager.plan.Split;
import dev.forager.plan.stage.Stage;
import dev.forager.source.StageTask;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanSummary;
import dev.forager.task.QueryPlan;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A query whose input is listed and dealt out to tasks, ready to run here or in a pipeline.
 *
 * @param tasks those of all stages that scan
 * @param unfinished the paths of files that are left for a later load
 */
public record PlannedQuery(QueryPlan query, List<StageTask> tasks, List<String> unfinished) {
  /** The account of what some of its tasks have read. */
  ScanSummary summary(List<ScanResult> results) {
    return ScanSummary.of(query.sources(), results, query.environment().settings());
  }

  /** The stored bytes of its sources, each counted once. */
  long bytes() {
    return tasks.stream()
        .flatMap(task ->
            task.splits().stream()
                .filter(split -> query.stages().stageCounting(split.source()) == task.stage()))
        .mapToLong(Split::bytes)
        .sum();
  }

  List<StageTask> tasksOf(int stage) {
    Stage own = query.stages().stages().get(stage);
    return own.scans()
        ? tasks.stream().filter(task -> task.stage() == stage).toList()
        : IntStream.range(0, query.stages().tasksOf(own))
            .mapToObj(index -> new StageTask(stage, index, List.of()))
            .toList();
  }
}

package dev.forager.sql.stage;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.forager.exec.QueryRun;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Stage;
import dev.forager.plan.stage.StagePlan;
import dev.forager.sql.optimizer.LogicalPlan;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Cuts a plan into stages, and compiles each once, so that its faults show before anything runs.
 */
public final class StagePlanner {
  private StagePlanner() {}

  /**
   * Plans a statement that has passed the optimizer.
   *
   * @param writesInParallel whether several tasks may each give a part of a sorted output
   */
  public static StagePlan plan(
      LogicalPlan plan, Sizes sizes, boolean writesInParallel, Functions functions) {
    ExchangePlacer placer = new ExchangePlacer(plan.outputs(), sizes, writesInParallel);
    List<Relation> outputs = plan.outputs().stream().map(placer::place).toList();
    List<Exchange> exchanges = placer.exchanges;
    List<Stage> stages = new StageScheduler(exchanges, placer.senders, outputs).stages();
    List<Set<Integer>> columnsRead =
        Stream.<Set<Integer>>generate(TreeSet::new).limit(plan.sources().size()).toList();
    // Backwards, since what a stage reads depends on what later ones need of it.
    for (Stage stage : Lists.reverse(stages)) {
      try (QueryRun run = QueryRun.compile(stage, exchanges, functions)) {
        stage.sources().forEach(source -> columnsRead.get(source).addAll(run.columnsRead(source)));
        for (int number : stage.inputs()) {
          Exchange exchange = exchanges.get(number);
          exchanges.set(
              number,
              exchange.carrying(
                  Sets.union(
                      Set.copyOf(exchange.packing().carried()), run.columnsReceived(number))));
        }
      }
    }
    return new StagePlan(List.copyOf(stages), List.copyOf(exchanges), columnsRead);
  }
}

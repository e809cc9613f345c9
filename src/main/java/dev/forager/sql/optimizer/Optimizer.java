package dev.forager.sql.optimizer;

import dev.forager.exec.expression.Functions;
import java.util.List;

/** The phase between the analyzer and execution. Operators run only what has passed it. */
public final class Optimizer {
  private Optimizer() {}

  /**
   * Applies each rule once, in order.
   *
   * @throws dev.forager.error.UsageException if there is no way to run the plan
   */
  public static LogicalPlan optimize(LogicalPlan analyzed, Functions functions) {
    List<Rule> rules =
        List.of(new ChooseJoinKeys(), new ShareEqualRelations(), new PrunePartitions(functions));
    LogicalPlan plan = analyzed;
    for (Rule rule : rules) {
      plan = rule.apply(plan);
    }
    return plan;
  }
}

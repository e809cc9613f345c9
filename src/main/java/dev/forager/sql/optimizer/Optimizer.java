package dev.forager.sql.optimizer;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import java.util.List;

/** The phase between the analyzer and the cut into stages. */
public final class Optimizer {
  private Optimizer() {}

  /** Applies each rule once, in order. */
  public static LogicalPlan optimize(LogicalPlan analyzed, Functions functions) {
    List<Rule> rules =
        List.of(
            new DropFinalDistribution(),
            new PushFilters(),
            new AvoidCrossJoins(),
            new ChooseJoinKeys(functions),
            new ShareEqualRelations(),
            new PrunePartitions(functions));
    LogicalPlan plan = analyzed;
    for (Rule rule : rules) {
      plan = rule.apply(plan);
    }
    return plan;
  }

  /** The outputs with each condition as near to its source as it can be. */
  public static List<Relation> withFiltersPushed(List<Relation> outputs) {
    return new PushFilters().apply(new LogicalPlan(List.of(), outputs)).outputs();
  }
}

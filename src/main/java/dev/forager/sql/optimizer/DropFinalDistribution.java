package dev.forager.sql.optimizer;

import dev.forager.plan.Relation;
import java.util.List;

/** At the very end, {@code DISTRIBUTE BY} alone only shapes files, which a load merges anyway. */
final class DropFinalDistribution implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return new LogicalPlan(
        plan.sources(), plan.outputs().stream().map(DropFinalDistribution::without).toList());
  }

  private static Relation without(Relation relation) {
    if (relation instanceof Relation.Sort sort && sort.order().isEmpty()) {
      return sort.input();
    }
    boolean onlyPicks = relation instanceof Relation.Project && relation.isDeterministic();
    return onlyPicks
            && Relations.top(relation) instanceof Relation.Sort sort
            && sort.order().isEmpty()
        ? relation.withInputs(List.of(without(relation.inputs().get(0))))
        : relation;
  }
}

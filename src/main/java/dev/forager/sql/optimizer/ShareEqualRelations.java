package dev.forager.sql.optimizer;

import dev.forager.plan.Relation;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes equal subtrees one object, so that they are computed once, as for a {@code WITH} name that
 * is used twice. Those that are not deterministic stay apart, because each owes values of its own.
 */
final class ShareEqualRelations implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // Most plans are one chain, and hashing records for the first time slows the start.
    if (plan.outputs().size() == 1
        && plan.outputs().get(0).tree().allMatch(each -> each.inputs().size() < 2)) {
      return plan;
    }
    Map<Relation, Relation> firstOfEquals = new HashMap<>();
    IdentityHashMap<Relation, Relation> standIns = new IdentityHashMap<>();
    return plan.rewriteUp(relation -> {
      // Equal inputs are one object by now, and comparing them again would walk each way down.
      List<Relation> inputs =
          relation.inputs().stream()
              .map(input ->
                  standIns.computeIfAbsent(
                      input, key -> new Relation.Received(standIns.size(), List.of())))
              .toList();
      return relation.isDeterministic()
          ? firstOfEquals.computeIfAbsent(relation.withInputs(inputs), key -> relation)
          : relation;
    });
  }
}

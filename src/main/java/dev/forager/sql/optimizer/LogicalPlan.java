package dev.forager.sql.optimizer;

import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** A statement's outputs, and the sources that their scans refer to by position. */
public record LogicalPlan(List<Source> sources, List<Relation> outputs) {
  public LogicalPlan {
    sources = List.copyOf(sources);
    outputs = List.copyOf(outputs);
  }

  /**
   * Puts {@code rewrite}'s result in the place of each relation, inputs first. A shared subtree is
   * rewritten once and stays shared, and one in which nothing changes stays the same object.
   */
  LogicalPlan rewriteUp(UnaryOperator<Relation> rewrite) {
    IdentityHashMap<Relation, Relation> done = new IdentityHashMap<>();
    return new LogicalPlan(
        sources, outputs.stream().map(output -> rewritten(output, rewrite, done)).toList());
  }

  @SuppressWarnings(
      "ReferenceEquality") // Equal relations are not the same rows, if they are volatile.
  private static Relation rewritten(
      Relation relation,
      UnaryOperator<Relation> rewrite,
      IdentityHashMap<Relation, Relation> done) {
    Relation result = done.get(relation);
    if (result == null) {
      List<Relation> inputs = new ArrayList<>();
      boolean changed = false;
      for (Relation input : relation.inputs()) {
        Relation next = rewritten(input, rewrite, done);
        changed |= next != input;
        inputs.add(next);
      }
      result = rewrite.apply(changed ? relation.withInputs(List.copyOf(inputs)) : relation);
      done.put(relation, result);
    }
    return result;
  }
}

package dev.forager.sql.optimizer;

import dev.forager.exec.udf.BuiltIns;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the pipeline must know about relations to lay out their tasks. */
public final class Relations {
  private Relations() {}

  /** The sources that each task must read whole, before the others. */
  public static Set<Integer> lookupSources(List<Relation> relations) {
    return relations.stream()
        .flatMap(Relation::tree)
        .flatMap(each -> each instanceof Relation.Join join ? join.lookup().tree() : Stream.empty())
        .flatMap(
            each -> each instanceof Relation.Scan scan ? Stream.of(scan.source()) : Stream.empty())
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Whether the result is right only if one task sees all the input. */
  public static boolean needsOneTask(Relation relation) {
    return limitsOrCounts(relation) || relation.tree().anyMatch(Relations::hasVolatileLookup);
  }

  /** Whether a {@code LIMIT} or a count stands between the input and the result. */
  public static boolean limitsOrCounts(Relation relation) {
    if (relation instanceof Relation.Join join) {
      return limitsOrCounts(join.left());
    }
    return relation instanceof Relation.Limit
        || relation instanceof Relation.Count
        || relation.inputs().stream().anyMatch(Relations::limitsOrCounts);
  }

  /** Each task computes a lookup for itself, and would give its rows other random values. */
  private static boolean hasVolatileLookup(Relation relation) {
    return relation instanceof Relation.Join join
        && join.lookup()
            .tree()
            .flatMap(each -> each.expressions().stream())
            .flatMap(Expression::tree)
            .anyMatch(Relations::isVolatileBuiltIn);
  }

  /** A user's function is volatile unless it says otherwise, and few do, so it does not count. */
  private static boolean isVolatileBuiltIn(Expression value) {
    return value instanceof Expression.Call call
        && call.ofFunction() != Determinism.DETERMINISTIC
        && BuiltIns.isVolatile(call.name());
  }
}

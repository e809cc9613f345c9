package dev.forager.sql.optimizer;

import dev.forager.exec.operator.Operators;
import dev.forager.exec.udf.Determinism;
import dev.forager.plan.Relation;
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
        .flatMap(Relations::tree)
        .flatMap(step -> step instanceof Relation.Join join ? tree(join.lookup()) : Stream.empty())
        .flatMap(
            step -> step instanceof Relation.Scan scan ? Stream.of(scan.source()) : Stream.empty())
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Whether the result is right only if one task sees all the input. */
  public static boolean needsOneTask(Relation relation) {
    return limitsOrCounts(relation) || tree(relation).anyMatch(Relations::hasVolatileLookup);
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
        && tree(join.lookup())
            .flatMap(Operators::expressions)
            .anyMatch(value -> Determinism.ofBuiltIns(value) != Determinism.DETERMINISTIC);
  }

  private static Stream<Relation> tree(Relation root) {
    return Stream.concat(Stream.of(root), root.inputs().stream().flatMap(Relations::tree));
  }
}

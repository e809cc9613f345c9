package dev.forager.sql.stage;

import static java.util.Objects.requireNonNull;

import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.stage.Exchange;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a stage's rows can begin: at a scan, at {@code VALUES}, or at what receives a shuffle. A
 * union has the origins of all its branches, and each stage runs only its own.
 */
final class StageOrigins {
  private final List<Exchange> exchanges;

  StageOrigins(List<Exchange> exchanges) {
    this.exchanges = exchanges;
  }

  private boolean isOrigin(Relation relation) {
    return relation instanceof Join join
        ? !exchanges.get(((Relation.Received) join.right()).exchange()).isBroadcast()
        : relation instanceof Relation.Leaf
            || relation instanceof Relation.Aggregate
            || relation instanceof Relation.Window;
  }

  /** The inputs whose rows flow through the relation in the same task. */
  private List<Relation> streamed(Relation relation) {
    return isOrigin(relation)
        ? List.of()
        : relation instanceof Join join ? List.of(join.left()) : relation.inputs();
  }

  List<Relation> of(Relation relation) {
    return relation.tree(this::streamed).filter(this::isOrigin).toList();
  }

  /** The relations without the branches that come from other origins. Shared ones stay shared. */
  List<Relation> restrict(List<Relation> relations, Set<Relation> origins) {
    IdentityHashMap<Relation, Optional<Relation>> done = new IdentityHashMap<>();
    return relations.stream()
        .map(relation -> restrict(relation, origins, done).orElseThrow())
        .toList();
  }

  private Optional<Relation> restrict(
      Relation relation,
      Set<Relation> origins,
      IdentityHashMap<Relation, Optional<Relation>> done) {
    if (isOrigin(relation)) {
      return Optional.of(relation).filter(origins::contains);
    }
    if (!done.containsKey(relation)) {
      List<Relation> inputs = new ArrayList<>();
      streamed(relation).forEach(input -> restrict(input, origins, done).ifPresent(inputs::add));
      if (relation instanceof Join join && !inputs.isEmpty()) {
        inputs.add(join.right());
      }
      done.put(
          relation,
          inputs.isEmpty()
              ? Optional.empty()
              : Optional.of(relation.withInputs(List.copyOf(inputs))));
    }
    return requireNonNull(done.get(relation));
  }
}

package dev.forager.sql.optimizer;

import static java.util.Objects.requireNonNull;

import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Expression.Call;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Moves conditions below the joins, aggregates, windows and sorts that they do not depend on, so
 * that fewer rows are shuffled and more partitions pruned. It also turns {@code WHERE} into join
 * keys.
 */
final class PushFilters implements Rule {
  /** A condition grows as it passes each projection, and stays where it would pass this size. */
  private static final int MAX_NODES = 100;

  private final IdentityHashMap<Relation, Integer> uses = new IdentityHashMap<>();
  private final IdentityHashMap<Relation, Relation> shared = new IdentityHashMap<>();

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    Relation all = new Relation.Union(plan.outputs());
    if (!Relations.combinesRows(all)) {
      return plan;
    }
    all.tree()
        .flatMap(relation -> relation.inputs().stream())
        .forEach(input -> uses.merge(input, 1, Integer::sum));
    return new LogicalPlan(
        plan.sources(), plan.outputs().stream().map(output -> push(output, List.of())).toList());
  }

  /** The relation's rows that meet the conditions, which are deterministic. */
  private Relation push(Relation relation, List<Expression> conditions) {
    if (uses.getOrDefault(relation, 1) == 1) {
      return pushInto(relation, conditions);
    }
    if (!shared.containsKey(relation)) {
      shared.put(relation, pushInto(relation, List.of()));
    }
    return filtered(requireNonNull(shared.get(relation)), conditions);
  }

  private Relation pushInto(Relation relation, List<Expression> conditions) {
    if (relation instanceof Join join) {
      return join(join, conditions);
    }
    if (relation instanceof Relation.Filter filter && filter.isDeterministic()) {
      return push(filter.input(), concat(filter.condition().conjuncts(), conditions));
    }
    boolean isWorthIt = !conditions.isEmpty() && Relations.combinesRows(relation);
    List<Expression> passed = new ArrayList<>();
    List<Expression> kept = new ArrayList<>();
    for (Expression condition : conditions) {
      Optional<Expression> below = isWorthIt ? below(condition, relation) : Optional.empty();
      below.ifPresentOrElse(passed::add, () -> kept.add(condition));
    }
    return filtered(
        relation.withInputs(relation.inputs().stream().map(input -> push(input, passed)).toList()),
        kept);
  }

  /** The condition on the relation's input, if it may be applied there. */
  private static Optional<Expression> below(Expression condition, Relation relation) {
    if (relation instanceof Relation.Project project) {
      boolean counts =
          project.values().stream().anyMatch(value -> value.determinism() == Determinism.STATEFUL);
      return counts ? Optional.empty() : through(condition, project.values());
    }
    if (relation instanceof Relation.Aggregate groups) {
      return groups.keys().isEmpty() ? Optional.empty() : through(condition, groups.keys());
    }
    boolean passes = relation instanceof Relation.Sort || relation instanceof Relation.Union;
    if (relation instanceof Relation.Window window) {
      List<Expression> columns = window.columnValues();
      passes =
          condition.inputs().allMatch(index -> window.partition().contains(columns.get(index)));
    } else if (relation instanceof Relation.Generate view) {
      passes =
          view.isDeterministic()
              && condition.inputs().allMatch(index -> index < view.input().columns().size());
    }
    return passes ? Optional.of(condition) : Optional.empty();
  }

  /** A constant stays a column, since Hive types a comparison with a literal in another way. */
  private static Optional<Expression> through(Expression condition, List<Expression> values) {
    boolean canMove =
        condition
            .inputs()
            .allMatch(index ->
                index < values.size()
                    && values.get(index).isDeterministic()
                    && !values.get(index).isConstant());
    return canMove
        ? Optional.of(condition.replacing(column -> values.get(column.index()).as(column.type())))
            .filter(moved -> moved.tree().count() <= MAX_NODES)
        : Optional.empty();
  }

  private Relation join(Join join, List<Expression> above) {
    int width = join.left().columns().size();
    boolean isInner = join.kind() == Join.Kind.INNER;
    boolean isFull = join.kind() == Join.Kind.FULL;
    List<Expression> left = new ArrayList<>();
    List<Expression> right = new ArrayList<>();
    List<Expression> on = new ArrayList<>();
    List<Expression> kept = new ArrayList<>();
    for (Expression condition : concat(join.condition().conjuncts(), isInner ? above : List.of())) {
      boolean moves = !isFull && condition.isDeterministic();
      if (moves && condition.inputs().allMatch(index -> index < width)) {
        (isInner ? left : on).add(condition);
      } else {
        (moves && condition.inputs().allMatch(index -> index >= width) ? right : on).add(condition);
      }
    }
    for (Expression condition : isInner ? List.<Expression>of() : above) {
      (!isFull && condition.inputs().allMatch(index -> index < width) ? left : kept).add(condition);
    }
    List<Expression> toRight = isFull ? List.of() : implied(left, on, width);
    left.addAll(isInner ? implied(right, on, width) : List.of());
    right.addAll(toRight);
    List<Expression> shifted =
        right.stream().map(condition -> condition.withInputsAt(index -> index - width)).toList();
    return filtered(
        new Join(
            push(join.left(), left), push(join.right(), shifted), Expression.and(on), join.kind()),
        kept);
  }

  /** With {@code a.dt = b.dt}, what is said of one is true of the other. */
  private static List<Expression> implied(
      List<Expression> conditions, List<Expression> on, int leftWidth) {
    List<Expression> implied = new ArrayList<>();
    for (Expression equality : on) {
      for (int side = 0;
          side < 2 && equality instanceof Call call && call.kind() == Call.Kind.EQUAL;
          side++) {
        if (call.operands().get(side) instanceof Expression.Input one
            && call.operands().get(1 - side) instanceof Expression.Input other
            && (one.index() < leftWidth) != (other.index() < leftWidth)
            && one.type().equals(other.type())
            && one.type().matches("string|date|\\w*int")) {
          conditions.stream()
              .filter(condition -> condition.inputs().boxed().toList().equals(List.of(one.index())))
              .filter(condition ->
                  condition
                      .tree()
                      .allMatch(
                          part -> part.isConstant() || part.equals(one) || part.equals(condition)))
              .filter(condition ->
                  condition instanceof Call test
                      && (test.kind() != Call.Kind.OTHER || test.name().equals("between")))
              .forEach(condition -> implied.add(condition.replacing(column -> other)));
        }
      }
    }
    return implied;
  }

  private static Relation filtered(Relation rows, List<Expression> conditions) {
    Expression all = Expression.and(conditions.stream().distinct().toList());
    return all.equals(Expression.Literal.TRUE) ? rows : new Relation.Filter(rows, all);
  }

  private static List<Expression> concat(List<Expression> first, List<Expression> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}

package dev.forager.sql.optimizer;

import static java.util.Objects.requireNonNull;

import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reorders {@code FROM a, b, c} where nothing ties {@code b} to {@code a}, but {@code c} is tied to
 * both. The first table stays the first.
 */
final class AvoidCrossJoins implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.rewriteUp(AvoidCrossJoins::reordered);
  }

  private static Relation reordered(Relation relation) {
    if (!(relation instanceof Join upper
        && upper.kind() == Join.Kind.INNER
        && upper.isDeterministic()
        && upper.left() instanceof Join lower
        && lower.kind() == Join.Kind.INNER
        && lower.isDeterministic()
        && !hasKey(lower.condition().conjuncts(), lower.left()))) {
      return relation;
    }
    int first = lower.left().columns().size();
    int second = lower.right().columns().size();
    int third = upper.right().columns().size();
    IntUnaryOperator moved =
        index -> index < first ? index : index < first + second ? index + third : index - second;
    Map<Boolean, List<Expression>> bySecond =
        Stream.of(lower, upper)
            .flatMap(join -> join.condition().conjuncts().stream())
            .map(condition -> condition.withInputsAt(moved))
            .collect(
                Collectors.partitioningBy(
                    condition -> condition.inputs().anyMatch(index -> index >= first + third)));
    List<Expression> early = requireNonNull(bySecond.get(false));
    if (!hasKey(early, lower.left())) {
      return relation;
    }
    Relation tied =
        reordered(new Join(lower.left(), upper.right(), Expression.and(early), Join.Kind.INNER));
    Relation all =
        new Join(
            tied,
            lower.right(),
            Expression.and(requireNonNull(bySecond.get(true))),
            Join.Kind.INNER);
    return new Relation.Project(
        all,
        upper.columnValues().stream().map(value -> value.withInputsAt(moved)).toList(),
        upper.columns());
  }

  private static boolean hasKey(List<Expression> conditions, Relation left) {
    return conditions.stream()
        .anyMatch(condition -> ChooseJoinKeys.leftOperand(condition, left.columns().size()) >= 0);
  }
}

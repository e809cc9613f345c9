package dev.forager.sql.optimizer;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Expression.Call;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the equalities in each join's condition by which rows can find their matches. */
record ChooseJoinKeys(Functions functions) implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.rewriteUp(relation -> relation instanceof Join join ? withKeys(join) : relation);
  }

  private Relation withKeys(Join join) {
    int width = join.left().columns().size();
    return join.withKeys(
        join.condition().conjuncts().stream().flatMap(part -> asKey(part, width)).toList());
  }

  private Stream<Join.Key> asKey(Expression condition, int leftWidth) {
    int side = leftOperand(condition, leftWidth);
    if (side < 0) {
      return Stream.empty();
    }
    Expression left = condition.operands().get(side);
    Expression right = condition.operands().get(1 - side).withInputsAt(index -> index - leftWidth);
    if (!left.type().equals(right.type())
        && (left.type().contains("<") || right.type().contains("<"))) {
      return Stream.empty();
    }
    String type = functions.comparisonType(left.type(), right.type());
    return Stream.of(new Join.Key((Call) condition, left.as(type), right.as(type)));
  }

  /** In an equality between a value of each side, which operand is the left one; or else -1. */
  static int leftOperand(Expression condition, int leftWidth) {
    if (!(condition instanceof Call call
        && (call.kind() == Call.Kind.EQUAL || call.kind() == Call.Kind.NULL_SAFE_EQUAL))) {
      return -1;
    }
    return IntStream.of(0, 1)
        .filter(side -> readsOnly(call.operands().get(side), column -> column < leftWidth))
        .filter(side -> readsOnly(call.operands().get(1 - side), column -> column >= leftWidth))
        .findFirst()
        .orElse(-1);
  }

  private static boolean readsOnly(Expression value, IntPredicate side) {
    return value.inputs().findAny().isPresent() && value.inputs().allMatch(side);
  }
}

package dev.forager.sql.optimizer;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.ExpressionText;
import dev.forager.exec.kernel.KeyTable;
import dev.forager.plan.Relation;
import dev.forager.plan.Relation.Join;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Expression.Call;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Finds the equalities in each join's condition by which a hash table can find the rows. */
final class ChooseJoinKeys implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.rewriteUp(relation -> relation instanceof Join join ? withKeys(join) : relation);
  }

  private static Relation withKeys(Join join) {
    int width = join.left().columns().size();
    List<Join.Key> keys =
        join.condition().conjuncts().stream().flatMap(part -> asKey(part, width)).toList();
    if (keys.isEmpty()) {
      throw new UsageException(
          "Cannot join on "
              + ExpressionText.of(join.condition().syntax(), join.columns())
              + ": the condition needs an equality between a scalar of each side, such as a.id ="
              + " b.id, joined to the rest by AND.");
    }
    return join.withKeys(keys);
  }

  private static Stream<Join.Key> asKey(Expression condition, int leftWidth) {
    if (!(condition instanceof Call call
        && (call.kind() == Call.Kind.EQUAL || call.kind() == Call.Kind.NULL_SAFE_EQUAL))) {
      return Stream.empty();
    }
    return IntStream.of(0, 1)
        .mapToObj(leftOperand -> new Join.Key(call, leftOperand))
        .filter(key -> isScalarOf(key.left(), column -> column < leftWidth))
        .filter(key -> isScalarOf(key.lookup(), column -> column >= leftWidth));
  }

  private static boolean isScalarOf(Expression value, IntPredicate side) {
    return value.inputs().findAny().isPresent()
        && value.inputs().allMatch(side)
        && KeyTable.holds(TypeInfoUtils.getTypeInfoFromTypeString(value.type()));
  }
}

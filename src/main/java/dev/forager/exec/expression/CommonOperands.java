package dev.forager.exec.expression;

import dev.forager.exec.builtin.NestedTypes;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.udf.HiveSession;
import dev.forager.plan.expression.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Converts the structs that meet in one call, such as the branches of a {@code CASE}, to their
 * common type. If their fields differ in order, Hive refuses some such calls, and in others pairs
 * the fields by position.
 */
final class CommonOperands {
  private static final Set<String> COMPARISONS =
      Set.of("=", "==", "<>", "!=", "<=>", "<", "<=", ">", ">=");

  private final HiveSession session;
  private final Function<Syntax, TypeInfo> types;

  CommonOperands(HiveSession session, Function<Syntax, TypeInfo> types) {
    this.session = session;
    this.types = types;
  }

  /** The expression with such conversions at every depth; the same object if it needs none. */
  Syntax convert(Syntax expression) {
    if (!(expression instanceof Syntax.Node syntax)) {
      return expression;
    }
    List<Syntax> children = new ArrayList<>();
    for (Syntax child : syntax.children()) {
      children.add(convert(child));
    }

    convertOperands(syntax.name(), children.subList(syntax.isFunction() ? 1 : 0, children.size()));
    return children.equals(syntax.children())
        ? syntax
        : new Syntax.Node(syntax.token(), syntax.text(), children);
  }

  /** Replaces those of the operands that meet. */
  void convertOperands(String function, List<Syntax> operands) {
    if (!session.isHives(function)) {
      return;
    }
    int last = operands.size() - 1;
    if (last == 1 && COMPARISONS.contains(function)) {
      widenBesideDouble(operands);
    }
    switch (function) {
      case "=", "==", "<>", "!=", "<=>", "in", "nullif", "coalesce", "nvl", "array" ->
          meet(operands, i -> true, i -> false);
      case "array_union", "array_intersect", "array_except" ->
          meet(operands, i -> true, i -> false);
      case "array_contains", "array_remove" -> meet(operands, i -> true, i -> i == 0);
      case "if" -> meet(operands, i -> i > 0, i -> false);
      case "map" -> meet(operands, i -> i % 2 == 1, i -> false);
      case "when" -> meet(operands, i -> i % 2 == 1 || i == last, i -> false);
      case "case" -> {
        meet(operands, i -> i == 0 || (i % 2 == 1 && i < last), i -> false);
        meet(operands, i -> i > 0 && (i % 2 == 0 || i == last), i -> false);
      }
      case "stack" -> stack(operands);
      default -> {}
    }
  }

  /** Hive refuses a bigint beside a double, as in {@code count(*) > avg(n)}. */
  private void widenBesideDouble(List<Syntax> operands) {
    List<TypeInfo> both = operands.stream().map(types).toList();
    int whole = both.indexOf(TypeInfoFactory.longTypeInfo);
    if (whole >= 0 && both.contains(TypeInfoFactory.doubleTypeInfo)) {
      operands.set(whole, new Syntax.Convert(operands.get(whole), "double"));
    }
  }

  /** The first operand is the number of rows, and the others fill them in turn. */
  private void stack(List<Syntax> operands) {
    int rows =
        !operands.isEmpty() && operands.get(0) instanceof Syntax.Node number
            ? NumberUtils.toInt(number.text())
            : 0;
    int width = rows < 1 ? 0 : (operands.size() - 2) / rows + 1;
    IntStream.range(0, width)
        .forEach(column -> meet(operands, i -> i > 0 && (i - 1) % width == column, i -> false));
  }

  /** Of an operand that is {@code listed}, it is the elements that meet the others. */
  private void meet(List<Syntax> operands, IntPredicate meets, IntPredicate listed) {
    int[] meeting = IntStream.range(0, operands.size()).filter(meets).toArray();
    TypeInfo common = TypeInfoFactory.voidTypeInfo;
    boolean inStep = true;
    for (int i : meeting) {
      TypeInfo type = types.apply(operands.get(i));
      TypeInfo value =
          listed.test(i) && type instanceof ListTypeInfo list
              ? list.getListElementTypeInfo()
              : type;
      inStep &= NestedTypes.haveSameNames(common, value);
      common = NestedTypes.common(common, value, FunctionRegistry::getCommonClass);
      if (common == null
          || (TypeKind.of(common) != TypeKind.NESTED && TypeKind.of(common) != TypeKind.VOID)) {
        return;
      }
    }
    if (inStep) {
      return;
    }
    for (int i : meeting) {
      TypeInfo wanted = listed.test(i) ? TypeInfoFactory.getListTypeInfo(common) : common;
      if (!types.apply(operands.get(i)).equals(wanted)) {
        operands.set(i, new Syntax.Convert(operands.get(i), wanted.getTypeName()));
      }
    }
  }
}

package dev.forager.exec.builtin;

import dev.forager.exec.builtin.text.Texts;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.NullAware;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Constant;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.KeyTable;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Comparisons, {@code IN}, {@code NOT} and tests for NULL. */
final class Predicates {
  private interface Order {
    int compare(ColumnVector left, ColumnVector right, int row);
  }

  private Predicates() {}

  static @Nullable RowFunction comparison(KernelCall call) {
    Order order = order(call);
    if (order == null) {
      return null;
    }
    String operator = call.name().equals("!=") ? "<>" : call.name();
    boolean ifLess = operator.contains("<");
    boolean ifEqual = operator.contains("=");
    boolean ifGreater = operator.contains(">");
    return (arguments, row, out) -> {
      int sign = order.compare(arguments[0], arguments[1], row);
      Cells.setTruth(out, row, sign < 0 ? ifLess : sign > 0 ? ifGreater : ifEqual);
      return true;
    };
  }

  /** {@code IN} with a list of constants, none of them NULL. */
  static @Nullable RowFunction in(KernelCall call) {
    TypeKind kind = call.kind(0);
    if (!call.takesOnly(kind) || (kind != TypeKind.STRING && kind != TypeKind.WHOLE)) {
      return null;
    }
    KeyTable members = new KeyTable();
    ColumnVector[] key = new ColumnVector[1];
    for (Kernel member : call.arguments().subList(1, call.size())) {
      if (!(member instanceof Constant constant) || constant.value() == null) {
        return null;
      }
      key[0] = constant.vector();
      members.add(key, 0);
    }
    return (arguments, row, out) -> {
      key[0] = arguments[0];
      Cells.setTruth(out, row, members.find(key, row) != KeyTable.ABSENT);
      return true;
    };
  }

  static @Nullable RowFunction not(KernelCall call) {
    if (!call.takes(TypeKind.BOOLEAN)) {
      return null;
    }
    return (arguments, row, out) -> {
      Cells.setTruth(out, row, Cells.whole(arguments[0], row) == 0);
      return true;
    };
  }

  static NullAware nullTest(KernelCall call) {
    boolean wantsNull = call.name().equals("isnull");
    return (arguments, row, out) -> {
      Cells.setTruth(out, row, Vectors.isNull(arguments[0], row) == wantsNull);
      return true;
    };
  }

  private static @Nullable Order order(KernelCall call) {
    TypeKind kind = call.kind(0);
    if (!call.takes(kind, kind) || !(kind.isUniform() || call.type(0).equals(call.type(1)))) {
      return null;
    }
    return switch (kind) {
      case BOOLEAN, WHOLE, SMALL_DECIMAL, DATE ->
          (left, right, row) -> Long.compare(Cells.whole(left, row), Cells.whole(right, row));
      // Adding zero turns -0.0 into 0.0. NaN equals itself and follows all else, as in Hive.
      case FLOAT, DOUBLE ->
          (left, right, row) ->
              Double.compare(Cells.real(left, row) + 0.0, Cells.real(right, row) + 0.0);
      case STRING -> (left, right, row) -> Texts.compare(left, row, right, row);
      case TIMESTAMP -> Predicates::compareTimes;
      default -> null;
    };
  }

  private static int compareTimes(ColumnVector left, ColumnVector right, int row) {
    int bySecond = Long.compare(Cells.second(left, row), Cells.second(right, row));
    return bySecond != 0 ? bySecond : Cells.nanos(left, row) - Cells.nanos(right, row);
  }
}

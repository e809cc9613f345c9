package dev.forager.exec.builtin;

import dev.forager.exec.call.IntegralTypes;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.Vectors;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/** Arithmetic on longs and doubles. A whole number that overflows fails, where Hive's wraps. */
final class Arithmetic {
  private Arithmetic() {}

  static @Nullable RowFunction of(KernelCall call) {
    if (TypeKind.of(call.type()) == TypeKind.WHOLE && call.takesOnly(TypeKind.WHOLE)) {
      return whole(call);
    }
    if (call.size() != 2) {
      return null;
    }
    if (TypeKind.of(call.type()) == TypeKind.DOUBLE) {
      return isReal(call.kind(0)) && isReal(call.kind(1)) ? real(call) : null;
    }
    return call.type() instanceof DecimalTypeInfo type
            && call.kind(0).isScaledLong()
            && call.kind(1).isScaledLong()
        ? decimal(call, type)
        : null;
  }

  private static RowFunction whole(KernelCall call) {
    boolean divides = call.name().equals("%") || call.name().equals("div");
    LongBinaryOperator operator =
        switch (call.name()) {
          case "+" -> Math::addExact;
          case "-" -> Math::subtractExact;
          case "*" -> Math::multiplyExact;
          case "%" -> (left, right) -> left % right;
          case "negative" -> (left, right) -> Math.negateExact(left);
          default -> (left, right) -> right == -1 ? Math.negateExact(left) : left / right;
        };
    long max = IntegralTypes.max(call.type());
    int last = call.size() - 1;
    return (arguments, row, out) -> {
      long left = Cells.whole(arguments[0], row);
      long right = Cells.whole(arguments[last], row);
      if (divides && right == 0) {
        Vectors.setNull(out, row);
        return true;
      }
      long result;
      try {
        result = operator.applyAsLong(left, right);
      } catch (ArithmeticException e) {
        throw overflow(call, left, right);
      }
      if (!IntegralTypes.fits(result, max)) {
        throw overflow(call, left, right);
      }
      Cells.setWhole(out, row, result);
      return true;
    };
  }

  private static ArithmeticException overflow(KernelCall call, long left, long right) {
    String sum = call.size() == 1 ? "-(" + left + ")" : left + " " + call.name() + " " + right;
    String wider = IntegralTypes.max(call.type()) == Long.MAX_VALUE ? "DECIMAL(38,0)" : "BIGINT";
    return new ArithmeticException(
        sum + " does not fit in " + call.type() + ". CAST an operand to " + wider + ".");
  }

  private static boolean isReal(TypeKind kind) {
    return kind == TypeKind.DOUBLE || kind == TypeKind.WHOLE;
  }

  private static @Nullable RowFunction real(KernelCall call) {
    DoubleBinaryOperator operator =
        switch (call.name()) {
          case "+" -> (left, right) -> left + right;
          case "-" -> (left, right) -> left - right;
          case "*" -> (left, right) -> left * right;
          case "/" -> (left, right) -> left / right;
          default -> null;
        };
    if (operator == null) {
      return null;
    }
    boolean divides = call.name().equals("/");
    return (arguments, row, out) -> {
      double right = toDouble(arguments[1], row);
      if (divides && right == 0) {
        Vectors.setNull(out, row);
      } else {
        Cells.setReal(out, row, operator.applyAsDouble(toDouble(arguments[0], row), right));
      }
      return true;
    };
  }

  private static double toDouble(ColumnVector vector, int row) {
    return vector instanceof LongColumnVector
        ? (double) Cells.whole(vector, row)
        : Cells.real(vector, row);
  }

  /** Takes operands of up to 31 bits after scaling, whose results are exact in a long. */
  private static @Nullable RowFunction decimal(KernelCall call, DecimalTypeInfo type) {
    int leftScale = IntegralTypes.scale(call.type(0));
    int rightScale = IntegralTypes.scale(call.type(1));
    boolean multiplies = call.name().equals("*");
    int scale = multiplies ? leftScale + rightScale : Math.max(leftScale, rightScale);
    if (scale != type.scale() || !Set.of("+", "-", "*").contains(call.name())) {
      return null;
    }
    long leftFactor = multiplies ? 1 : IntegralTypes.powerOfTen(scale - leftScale);
    long rightFactor = multiplies ? 1 : IntegralTypes.powerOfTen(scale - rightScale);
    long sign = call.name().equals("-") ? -1 : 1;
    return (arguments, row, out) -> {
      long left = Cells.whole(arguments[0], row);
      long right = Cells.whole(arguments[1], row);
      if (!IntegralTypes.fits(left, Integer.MAX_VALUE / leftFactor - 1)
          || !IntegralTypes.fits(right, Integer.MAX_VALUE / rightFactor - 1)) {
        return false;
      }
      long result = multiplies ? left * right : left * leftFactor + sign * right * rightFactor;
      if (out instanceof DecimalColumnVector large) {
        large.vector[row].setFromLongAndScale(result, scale);
      } else {
        Cells.setWhole(out, row, result);
      }
      return true;
    };
  }
}

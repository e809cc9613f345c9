package dev.forager.exec.builtin;

import dev.forager.bytes.Buffer;
import dev.forager.exec.builtin.time.Days;
import dev.forager.exec.builtin.time.TimeCasts;
import dev.forager.exec.builtin.time.Times;
import dev.forager.exec.call.IntegralTypes;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.plan.Settings;
import dev.forager.vector.VectorCopy;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Casts between scalars. A number that a whole type cannot hold is NULL, where Hive's wraps. */
public final class Casts {
  /** For types that hold their values in the same way. */
  public static final RowFunction UNCHANGED =
      (arguments, row, out) -> {
        VectorCopy.share(arguments[0], row, out, row);
        return true;
      };

  /** Up to here a long is exact as a double, so one division rounds correctly. */
  private static final long EXACT_IN_DOUBLE = (1L << 53) - 1;

  private Casts() {}

  /** A cast of the ordinary values, or null if there is none for these types. */
  public static @Nullable RowFunction of(TypeInfo from, TypeInfo to, Settings settings) {
    TypeKind source = TypeKind.of(from);
    TypeKind target = TypeKind.of(to);
    if (source.isText()) {
      return target == TypeKind.STRING ? UNCHANGED : TextCasts.to(to, settings);
    }
    if (source == TypeKind.TIMESTAMP && TimeCasts.takes(target, settings)) {
      return TimeCasts.to(to);
    }
    return switch (target) {
      case WHOLE -> toWhole(source, IntegralTypes.max(to));
      case DOUBLE -> source.isScaledLong() ? toDouble(from) : null;
      case SMALL_DECIMAL -> source.isScaledLong() ? toDecimal(from, (DecimalTypeInfo) to) : null;
      case STRING -> source == TypeKind.WHOLE ? wholeToText() : Times.toText(source);
      case DATE -> source == TypeKind.TIMESTAMP ? Casts::timestampToDate : null;
      default -> null;
    };
  }

  private static @Nullable RowFunction toWhole(TypeKind source, long max) {
    if (source == TypeKind.WHOLE) {
      return (arguments, row, out) -> {
        long value = Cells.whole(arguments[0], row);
        return Cells.setWholeIf(IntegralTypes.fits(value, max), value, out, row);
      };
    }
    if (source == TypeKind.DOUBLE || source == TypeKind.FLOAT) {
      return (arguments, row, out) -> {
        double value = Cells.real(arguments[0], row);
        boolean fits = value >= -0x1p63 && value < 0x1p63 && IntegralTypes.fits((long) value, max);
        return Cells.setWholeIf(fits, (long) value, out, row);
      };
    }
    return null;
  }

  private static RowFunction toDouble(TypeInfo from) {
    double divisor = (double) IntegralTypes.powerOfTen(IntegralTypes.scale(from));
    return (arguments, row, out) -> {
      long value = Cells.whole(arguments[0], row);
      if (divisor != 1 && !IntegralTypes.fits(value, EXACT_IN_DOUBLE)) {
        return false;
      }
      Cells.setReal(out, row, (double) value / divisor);
      return true;
    };
  }

  /** Only where no digit is rounded away. */
  private static @Nullable RowFunction toDecimal(TypeInfo from, DecimalTypeInfo to) {
    if (to.scale() < IntegralTypes.scale(from)) {
      return null;
    }
    long factor = IntegralTypes.powerOfTen(to.scale() - IntegralTypes.scale(from));
    long max = (IntegralTypes.powerOfTen(to.precision()) - 1) / factor;
    return (arguments, row, out) -> {
      long value = Cells.whole(arguments[0], row);
      return Cells.setWholeIf(value <= max && value >= -max, value * factor, out, row);
    };
  }

  private static RowFunction wholeToText() {
    Buffer text = new Buffer();
    return (arguments, row, out) -> {
      text.clear();
      Cells.writeText(arguments[0], row, text);
      Cells.setText(out, row, text);
      return true;
    };
  }

  private static boolean timestampToDate(ColumnVector[] arguments, int row, ColumnVector out) {
    Cells.setWhole(out, row, Days.dayOf(Cells.second(arguments[0], row)));
    return true;
  }
}

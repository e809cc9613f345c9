package dev.forager.query.function;

import dev.forager.plan.Settings;
import dev.forager.query.kernel.ByteBuilder;
import dev.forager.query.kernel.Cells;
import dev.forager.query.kernel.RowFunction;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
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
    Kind source = Kind.of(from);
    Kind target = Kind.of(to);
    if (source.isText()) {
      return target == Kind.STRING ? UNCHANGED : TextCasts.to(to, settings);
    }
    if (source == Kind.TIMESTAMP && TimeCasts.takes(target, settings)) {
      return TimeCasts.to(to);
    }
    return switch (target) {
      case WHOLE -> toWhole(source, Numbers.max(to));
      case DOUBLE -> source.isScaledLong() ? toDouble(from) : null;
      case SMALL_DECIMAL -> source.isScaledLong() ? toDecimal(from, (DecimalTypeInfo) to) : null;
      case STRING -> source == Kind.WHOLE ? wholeToText() : Times.toText(source);
      case DATE -> source == Kind.TIMESTAMP ? Casts::timestampToDate : null;
      default -> null;
    };
  }

  private static @Nullable RowFunction toWhole(Kind source, long max) {
    if (source == Kind.WHOLE) {
      return (arguments, row, out) -> {
        long value = Cells.whole(arguments[0], row);
        return setWholeIf(Numbers.fits(value, max), value, out, row);
      };
    }
    if (source == Kind.DOUBLE || source == Kind.FLOAT) {
      return (arguments, row, out) -> {
        double value = Cells.real(arguments[0], row);
        boolean fits = value >= -0x1p63 && value < 0x1p63 && Numbers.fits((long) value, max);
        return setWholeIf(fits, (long) value, out, row);
      };
    }
    return null;
  }

  static boolean setWholeIf(boolean fits, long value, ColumnVector out, int row) {
    if (fits) {
      Cells.setWhole(out, row, value);
    } else {
      Vectors.setNull(out, row);
    }
    return true;
  }

  private static RowFunction toDouble(TypeInfo from) {
    double divisor = (double) Numbers.powerOfTen(Numbers.scale(from));
    return (arguments, row, out) -> {
      long value = Cells.whole(arguments[0], row);
      if (divisor != 1 && !Numbers.fits(value, EXACT_IN_DOUBLE)) {
        return false;
      }
      Cells.setReal(out, row, (double) value / divisor);
      return true;
    };
  }

  /** Only where no digit is rounded away. */
  private static @Nullable RowFunction toDecimal(TypeInfo from, DecimalTypeInfo to) {
    if (to.scale() < Numbers.scale(from)) {
      return null;
    }
    long factor = Numbers.powerOfTen(to.scale() - Numbers.scale(from));
    long max = (Numbers.powerOfTen(to.precision()) - 1) / factor;
    return (arguments, row, out) -> {
      long value = Cells.whole(arguments[0], row);
      return setWholeIf(value <= max && value >= -max, value * factor, out, row);
    };
  }

  private static RowFunction wholeToText() {
    ByteBuilder text = new ByteBuilder();
    return (arguments, row, out) -> {
      text.clear();
      text.append(arguments[0], row);
      text.copyTo(out, row);
      return true;
    };
  }

  private static boolean timestampToDate(ColumnVector[] arguments, int row, ColumnVector out) {
    Cells.setWhole(out, row, Days.dayOf(Cells.second(arguments[0], row)));
    return true;
  }
}

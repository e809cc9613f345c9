package dev.forager.query.function;

import dev.forager.plan.Settings;
import dev.forager.query.kernel.Cells;
import dev.forager.query.kernel.RowFunction;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Casts of a timestamp to a number, as Hive's jobs do them: the wall-clock time counts as UTC, and
 * keeps its fraction, so that the cast back gives the same time. Hive's functions for single rows
 * move it by the session's zone and drop the fraction.
 */
final class TimeCasts {
  private static final double NANOS_PER_SECOND = 1e9;

  private TimeCasts() {}

  /**
   * Where Hive prohibits the cast, or has been told to work on single rows, the cast is its own.
   */
  static boolean takes(Kind target, Settings settings) {
    boolean isNumber = target == Kind.WHOLE || target == Kind.FLOAT || target == Kind.DOUBLE;
    return (target == Kind.BOOLEAN
            || (isNumber && !settings.flag("hive.strict.timestamp.conversion", true)))
        && settings.flag("hive.vectorized.execution.enabled", true);
  }

  static RowFunction to(TypeInfo type) {
    Kind kind = Kind.of(type);
    long max = Numbers.max(type);
    return (arguments, row, out) -> {
      long second = Cells.second(arguments[0], row);
      int nanos = Cells.nanos(arguments[0], row);
      double exact = (double) second + nanos / NANOS_PER_SECOND;
      switch (kind) {
        case BOOLEAN -> Cells.setTruth(out, row, second != 0 || nanos != 0);
        case FLOAT -> Cells.setReal(out, row, (float) exact);
        case DOUBLE -> Cells.setReal(out, row, exact);
        default -> Casts.setWholeIf(Numbers.fits(second, max), second, out, row);
      }
      return true;
    };
  }
}

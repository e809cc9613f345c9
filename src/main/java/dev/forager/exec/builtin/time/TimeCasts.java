package dev.forager.exec.builtin.time;

import dev.forager.exec.call.IntegralTypes;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.plan.Settings;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Casts of a timestamp to a number, as Hive's jobs do them: the wall-clock time counts as UTC, and
 * keeps its fraction, so that the cast back gives the same time. Hive's functions for single rows
 * move it by the session's zone and drop the fraction.
 */
public final class TimeCasts {
  private static final double NANOS_PER_SECOND = 1e9;

  private TimeCasts() {}

  /**
   * Where Hive prohibits the cast, or has been told to work on single rows, the cast is its own.
   */
  public static boolean takes(TypeKind target, Settings settings) {
    boolean isNumber =
        target == TypeKind.WHOLE || target == TypeKind.FLOAT || target == TypeKind.DOUBLE;
    return (target == TypeKind.BOOLEAN
            || (isNumber && !settings.flag("hive.strict.timestamp.conversion", true)))
        && settings.flag("hive.vectorized.execution.enabled", true);
  }

  public static RowFunction to(TypeInfo type) {
    TypeKind kind = TypeKind.of(type);
    long max = IntegralTypes.max(type);
    return (arguments, row, out) -> {
      long second = Cells.second(arguments[0], row);
      int nanos = Cells.nanos(arguments[0], row);
      double exact = (double) second + nanos / NANOS_PER_SECOND;
      switch (kind) {
        case BOOLEAN -> Cells.setTruth(out, row, second != 0 || nanos != 0);
        case FLOAT -> Cells.setReal(out, row, (float) exact);
        case DOUBLE -> Cells.setReal(out, row, exact);
        default -> Cells.setWholeIf(IntegralTypes.fits(second, max), second, out, row);
      }
      return true;
    };
  }
}

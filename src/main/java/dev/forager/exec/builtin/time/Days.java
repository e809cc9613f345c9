package dev.forager.exec.builtin.time;

import static java.util.Objects.requireNonNull;

import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.Vectors;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** Arithmetic on the days of dates, of timestamps, and of texts in their plain spelling. */
public final class Days {
  private final TimePattern date = requireNonNull(TimePattern.of(Times.DATE_PATTERN));
  private final TimePattern time = requireNonNull(TimePattern.of(Times.DEFAULT_PATTERN));
  private final ZoneClock wall = new ZoneClock(ZoneOffset.UTC);

  static boolean holdsDay(TypeKind kind) {
    return kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.STRING;
  }

  /** {@code date_add}, or with a {@code sign} of -1, {@code date_sub}. */
  public static @Nullable RowFunction add(KernelCall call, int sign) {
    if (!holdsDay(call.kind(0)) || call.kind(1) != TypeKind.WHOLE) {
      return null;
    }
    Days days = new Days();
    return (arguments, row, out) -> {
      long second = days.second(arguments[0], row);
      long day = dayOf(second) + sign * Cells.whole(arguments[1], row);
      if (second == WallTime.INVALID || day != (int) day) {
        return false;
      }
      Cells.setWhole(out, row, day);
      return true;
    };
  }

  public static @Nullable RowFunction difference(KernelCall call) {
    if (!holdsDay(call.kind(0)) || !holdsDay(call.kind(1))) {
      return null;
    }
    Days ends = new Days();
    Days starts = new Days();
    return (arguments, row, out) -> {
      long end = ends.second(arguments[0], row);
      long start = starts.second(arguments[1], row);
      if (end == WallTime.INVALID || start == WallTime.INVALID) {
        return false;
      }
      Cells.setWhole(out, row, dayOf(end) - dayOf(start));
      return true;
    };
  }

  /** Seconds from 1970 on the wall clock, or {@link WallTime#INVALID} for another spelling. */
  long second(ColumnVector vector, int row) {
    if (vector instanceof BytesColumnVector texts) {
      int slot = Vectors.slot(texts, row);
      int start = texts.start[slot];
      TimePattern pattern = texts.length[slot] == Times.DATE_PATTERN.length() ? date : time;
      return pattern.parse(texts.vector[slot], start, start + texts.length[slot], wall);
    }
    return wallSecond(vector, row);
  }

  static long wallSecond(ColumnVector dateOrTime, int row) {
    return dateOrTime instanceof TimestampColumnVector
        ? Cells.second(dateOrTime, row)
        : Cells.whole(dateOrTime, row) * WallTime.DAY_SECONDS;
  }

  public static long dayOf(long second) {
    return Math.floorDiv(second, WallTime.DAY_SECONDS);
  }
}

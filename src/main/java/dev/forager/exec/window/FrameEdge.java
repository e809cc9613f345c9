package dev.forager.exec.window;

import com.google.common.math.LongMath;
import dev.forager.exec.kernel.Cells;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.expression.WindowFrame;
import dev.forager.vector.Vectors;
import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IDecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** One end of a frame, as a row's number. It never moves back within a partition. */
final class FrameEdge {
  /** Whether the edge is the frame's first row, or the row after its last. */
  enum Side {
    START,
    END
  }

  private final WindowFrame frame;
  private final Side side;
  private final long distance;
  private final @Nullable SortKey order;
  private final Operands values;
  private long found;

  /** With a frame that measures values, {@code values} has that of {@code order}. */
  FrameEdge(WindowFrame frame, Side side, @Nullable SortKey order, Operands values) {
    this.frame = frame;
    this.side = side;
    this.distance = side == Side.START ? frame.start() : frame.end();
    this.order = order;
    this.values = values;
  }

  long of(CurrentRow row) {
    if (distance == WindowFrame.FIRST) {
      return row.partitionStart;
    }
    if (distance == WindowFrame.LAST) {
      return row.partitionEnd;
    }
    if (!frame.byValue()) {
      long edge = row.number + distance + (side == Side.END ? 1 : 0);
      return Math.min(Math.max(edge, row.partitionStart), row.partitionEnd);
    }
    if (distance == 0 || order == null || values.isNull(0, row.number)) {
      // As in Hive, a frame that starts after a NULL lacks the other NULLs.
      return side == Side.END || distance > 0 ? row.peersEnd() : row.peersStart();
    }
    found = Math.max(found, row.partitionStart);
    while (found < row.partitionEnd
        && compare(found, row.number, order) < (side == Side.START ? 0 : 1)) {
      found++;
    }
    return found;
  }

  /** Whether {@code other} is before, at or after the edge's place, as -1, 0 or 1. */
  private int compare(long other, long current, SortKey key) {
    int at = values.seek(current);
    ColumnVector here = values.vectors()[0];
    int otherAt = values.seek(other);
    ColumnVector there = values.vectors()[0];
    if (Vectors.isNull(there, otherAt)) {
      return key.nullsFirst() ? -1 : 1;
    }
    return key.descending()
        ? -compare(there, otherAt, here, at, -distance)
        : compare(there, otherAt, here, at, distance);
  }

  /** Compares one value with another plus an offset, which is in days or seconds for times. */
  private static int compare(
      ColumnVector one, int row, ColumnVector other, int otherRow, long offset) {
    if (one instanceof DoubleColumnVector) {
      return Integer.signum(
          Double.compare(Cells.real(one, row) + 0.0, Cells.real(other, otherRow) + offset));
    }
    if (one instanceof TimestampColumnVector) {
      int order = Long.compare(Cells.second(one, row), Cells.second(other, otherRow) + offset);
      return Integer.signum(
          order != 0 ? order : Cells.nanos(one, row) - Cells.nanos(other, otherRow));
    }
    if (one instanceof IDecimalColumnVector) {
      return Cells.decimal(one, row)
          .compareTo(Cells.decimal(other, otherRow).add(BigDecimal.valueOf(offset)));
    }
    long difference =
        LongMath.saturatedSubtract(Cells.whole(one, row), Cells.whole(other, otherRow));
    return Integer.signum(Long.compare(difference, offset));
  }
}

package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.Vectors;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/**
 * {@code sum} and {@code avg} of whole numbers and small decimals. The sum has 128 bits, so the
 * result does not depend on the order of the rows.
 */
final class WholeSum implements Accumulator {
  /** For each group: the count, the low half of the sum as a signed number, and its carries. */
  private static final int WIDTH = 3;

  private final Total total;
  private final int scale;
  private long[] states = new long[0];

  WholeSum(Total total, int scale) {
    this.total = total;
    this.scale = scale;
  }

  @Override
  public void start(int group) {
    int at = group * WIDTH;
    states = Accumulators.withRoom(states, at + WIDTH);
    states[at] = 0;
    states[at + 1] = 0;
    states[at + 2] = 0;
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    if (!Vectors.isNull(arguments[0], row)) {
      add(group * WIDTH, 1, Cells.whole(arguments[0], row));
    }
  }

  private void add(int at, long count, long value) {
    long before = states[at + 1];
    long after = before + value;
    states[at] += count;
    states[at + 1] = after;
    if (((before ^ after) & (value ^ after)) < 0) {
      states[at + 2] += Long.signum(value);
    }
  }

  @Override
  public void writeState(int group, Buffer out) {
    for (int i = 0; i < WIDTH; i++) {
      out.writeWhole(states[group * WIDTH + i]);
    }
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    add(group * WIDTH, in.readWhole(), in.readWhole());
    states[group * WIDTH + 2] += in.readWhole();
  }

  @Override
  public void writeResult(int group, ColumnVector out, int row) {
    long count = states[group * WIDTH];
    long low = states[group * WIDTH + 1];
    long carries = states[group * WIDTH + 2];
    if (count == 0) {
      Vectors.setNull(out, row);
    } else if (out instanceof DoubleColumnVector) {
      Cells.setReal(out, row, (low + Math.scalb((double) carries, Long.SIZE)) / count);
    } else if (out instanceof LongColumnVector && total == Total.SUM && carries == 0) {
      Cells.setWhole(out, row, low);
    } else if (out instanceof DecimalColumnVector wide && total == Total.SUM && carries == 0) {
      wide.vector[row].setFromLongAndScale(low, scale);
    } else {
      BigInteger sum =
          BigInteger.valueOf(carries).shiftLeft(Long.SIZE).add(BigInteger.valueOf(low));
      total.write(new BigDecimal(sum, scale), count, out, row);
    }
  }
}

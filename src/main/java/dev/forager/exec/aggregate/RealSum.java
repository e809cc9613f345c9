package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** {@code sum} and {@code avg} of floating-point numbers. */
final class RealSum implements Accumulator {
  private final Total total;
  private long[] counts = new long[0];
  private double[] sums = new double[0];

  RealSum(Total total) {
    this.total = total;
  }

  @Override
  public void start(int group) {
    counts = Accumulators.withRoom(counts, group);
    sums = sums.length == counts.length ? sums : Arrays.copyOf(sums, counts.length);
    counts[group] = 0;
    sums[group] = 0;
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    if (!Vectors.isNull(arguments[0], row)) {
      counts[group]++;
      sums[group] += Cells.real(arguments[0], row);
    }
  }

  @Override
  public void writeState(int group, Buffer out) {
    out.writeWhole(counts[group]);
    out.writeLong(Double.doubleToRawLongBits(sums[group]));
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    counts[group] += in.readWhole();
    sums[group] += Double.longBitsToDouble(in.readLong());
  }

  @Override
  public void writeResult(int group, ColumnVector out, int row) {
    if (counts[group] == 0) {
      Vectors.setNull(out, row);
    } else {
      Cells.setReal(out, row, total == Total.SUM ? sums[group] : sums[group] / counts[group]);
    }
  }
}

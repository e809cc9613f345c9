package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.Vectors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** {@code sum} and {@code avg} of decimals that are too wide for a long. */
final class WideSum implements Accumulator {
  private static final int SUM_BYTES = 96;

  private final Total total;
  private final List<BigDecimal> sums = new ArrayList<>();
  private long[] counts = new long[0];

  WideSum(Total total) {
    this.total = total;
  }

  @Override
  public void start(int group) {
    counts = Accumulators.withRoom(counts, group);
    counts[group] = 0;
    if (group == sums.size()) {
      sums.add(BigDecimal.ZERO);
    } else {
      sums.set(group, BigDecimal.ZERO);
    }
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    if (!Vectors.isNull(arguments[0], row)) {
      add(group, 1, Cells.decimal(arguments[0], row));
    }
  }

  private void add(int group, long count, BigDecimal value) {
    counts[group] += count;
    sums.set(group, sums.get(group).add(value));
  }

  @Override
  public void writeState(int group, Buffer out) {
    byte[] digits = sums.get(group).unscaledValue().toByteArray();
    out.writeWhole(counts[group]);
    out.writeWhole(sums.get(group).scale());
    out.writeLength(digits.length);
    out.write(digits);
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    long count = in.readWhole();
    int scale = (int) in.readWhole();
    int length = in.readLength();
    add(group, count, new BigDecimal(new BigInteger(in.array(), in.position(), length), scale));
    in.skip(length);
  }

  @Override
  public void writeResult(int group, ColumnVector out, int row) {
    if (counts[group] == 0) {
      Vectors.setNull(out, row);
    } else {
      total.write(sums.get(group), counts[group], out, row);
    }
  }

  @Override
  public long extraBytes() {
    return (long) SUM_BYTES * sums.size();
  }

  @Override
  public void clear() {
    sums.clear();
  }
}

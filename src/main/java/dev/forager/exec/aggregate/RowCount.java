package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** {@code count}: the rows in which no argument is NULL. */
final class RowCount implements Accumulator {
  private long[] counts = new long[0];

  @Override
  public void start(int group) {
    counts = Accumulators.withRoom(counts, group);
    counts[group] = 0;
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    for (ColumnVector argument : arguments) {
      if (Vectors.isNull(argument, row)) {
        return;
      }
    }
    counts[group]++;
  }

  @Override
  public void writeState(int group, Buffer out) {
    out.writeWhole(counts[group]);
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    counts[group] += in.readWhole();
  }

  @Override
  public void writeResult(int group, ColumnVector out, int row) {
    Cells.setWhole(out, row, counts[group]);
  }
}

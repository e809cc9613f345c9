package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** {@code min} and {@code max} of values that are held in longs. */
final class WholeExtreme implements Accumulator {
  private final int sign;

  /** For each group: whether it has a value, and the value. */
  private long[] states = new long[0];

  /** The sign is -1 for the least value, and 1 for the greatest. */
  WholeExtreme(int sign) {
    this.sign = sign;
  }

  @Override
  public void start(int group) {
    states = Accumulators.withRoom(states, 2 * group + 1);
    states[2 * group] = 0;
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    if (!Vectors.isNull(arguments[0], row)) {
      offer(group, Cells.whole(arguments[0], row));
    }
  }

  private void offer(int group, long value) {
    long kept = states[2 * group + 1];
    if (states[2 * group] == 0 || (sign > 0 ? value > kept : value < kept)) {
      states[2 * group] = 1;
      states[2 * group + 1] = value;
    }
  }

  @Override
  public void writeState(int group, Buffer out) {
    out.writeWhole(states[2 * group]);
    out.writeWhole(states[2 * group + 1]);
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    boolean present = in.readWhole() != 0;
    long value = in.readWhole();
    if (present) {
      offer(group, value);
    }
  }

  @Override
  public void writeResult(int group, ColumnVector out, int row) {
    Cells.setWholeIf(states[2 * group] != 0, states[2 * group + 1], out, row);
  }
}

package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.spill.KeyBytes;
import dev.forager.exec.spill.RowBytes;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** The least, the greatest or the first value of any type, kept as bytes. */
final class KeptValue implements Accumulator {
  private static final byte[] NONE = new byte[0];
  private static final int ARRAY_OVERHEAD = 24;

  private final int sign;
  private final List<byte[]> values = new ArrayList<>();
  private final Buffer offered = new Buffer();
  private final ByteReader reader = new ByteReader();
  private long bytes;

  /** The sign is -1 for the least value, 1 for the greatest, and 0 for the first. */
  KeptValue(int sign) {
    this.sign = sign;
  }

  @Override
  public void start(int group) {
    if (group == values.size()) {
      values.add(NONE);
    } else {
      values.set(group, NONE);
    }
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    if (!Vectors.isNull(arguments[0], row)) {
      offered.clear();
      if (sign == 0) {
        RowBytes.write(arguments[0], row, offered);
      } else if (sign > 0) {
        // As in Hive, a NULL field never wins, as in max(struct(time, value)).
        KeyBytes.writeWithNullsFirst(arguments[0], row, offered);
      } else {
        KeyBytes.write(arguments[0], row, offered);
      }
      offer(group, offered.array(), 0, offered.length());
    }
  }

  private void offer(int group, byte[] array, int start, int end) {
    byte[] kept = values.get(group);
    if (kept.length == 0
        || Integer.signum(Arrays.compareUnsigned(array, start, end, kept, 0, kept.length)) * sign
            > 0) {
      values.set(group, Arrays.copyOfRange(array, start, end));
      bytes += end - start - (kept.length == 0 ? -ARRAY_OVERHEAD : kept.length);
    }
  }

  @Override
  public void writeState(int group, Buffer out) {
    out.writeLength(values.get(group).length);
    out.write(values.get(group));
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    int length = in.readLength();
    if (length > 0) {
      offer(group, in.array(), in.position(), in.position() + length);
      in.skip(length);
    }
  }

  @Override
  public void writeResult(int group, ColumnVector out, int row) {
    reader.point(values.get(group), 0);
    if (values.get(group).length == 0) {
      Vectors.setNull(out, row);
    } else if (sign == 0) {
      RowBytes.read(reader, out, row);
    } else {
      KeyBytes.read(reader, out, row);
    }
  }

  @Override
  public long extraBytes() {
    return bytes;
  }

  @Override
  public void clear() {
    values.clear();
    bytes = 0;
  }
}

package dev.forager.exec.kernel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.forager.vector.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Numbers the distinct values of some scalar vectors from 0, with no object for each. Values count
 * as equal when their bits are, and NULL equals NULL.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  private final ByteBuilder probe = new ByteBuilder();
  private final ByteBuilder keys = new ByteBuilder();
  private int probeHash;

  /** Open addressing, at most half full. An entry is a key's number plus one. */
  private int[] table = new int[16];

  private int[] hashes = new int[8];
  private int[] starts = new int[9];
  private int size;

  public static boolean holds(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        && !type.equals(TypeInfoFactory.intervalDayTimeTypeInfo);
  }

  public int size() {
    return size;
  }

  /** Roughly the memory that the keys take. */
  public long footprint() {
    return keys.length() + 16L * size;
  }

  public void clear() {
    Arrays.fill(table, 0);
    keys.clear();
    size = 0;
  }

  /** The number of the row's key, or {@link #ABSENT}. */
  public int find(ColumnVector[] vectors, int row) {
    probe.clear();
    for (ColumnVector vector : vectors) {
      encode(vector, row);
    }
    probeHash = probe.hash();
    int mask = table.length - 1;
    for (int at = probeHash & mask; table[at] != 0; at = (at + 1) & mask) {
      int key = table[at] - 1;
      if (hashes[key] == probeHash
          && Arrays.equals(
              keys.array(), starts[key], starts[key + 1], probe.array(), 0, probe.length())) {
        return key;
      }
    }
    return ABSENT;
  }

  /** Gives the next number to the key that {@link #find} just missed. */
  public int addMissed() {
    if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, size * 2);
      starts = Arrays.copyOf(starts, size * 2 + 1);
      table = new int[size * 4];
      for (int key = 0; key < size; key++) {
        place(key);
      }
    }
    keys.append(probe.array(), 0, probe.length());
    hashes[size] = probeHash;
    starts[size + 1] = keys.length();
    place(size);
    return size++;
  }

  private void place(int key) {
    int mask = table.length - 1;
    int at = hashes[key] & mask;
    while (table[at] != 0) {
      at = (at + 1) & mask;
    }
    table[at] = key + 1;
  }

  private void encode(ColumnVector vector, int row) {
    int slot = Vectors.slot(vector, row);
    if (Vectors.isNull(vector, row)) {
      probe.append((byte) 0);
      return;
    }
    probe.append((byte) 1);
    if (vector instanceof BytesColumnVector texts) {
      probe.appendBits(texts.length[slot]);
      probe.append(texts, row);
    } else if (vector instanceof LongColumnVector wholes) {
      probe.appendBits(wholes.vector[slot]);
    } else if (vector instanceof DoubleColumnVector reals) {
      probe.appendBits(Double.doubleToLongBits(reals.vector[slot]));
    } else if (vector instanceof TimestampColumnVector times) {
      probe.appendBits(Cells.second(times, row));
      probe.appendBits(times.nanos[slot]);
    } else {
      byte[] digits = ((DecimalColumnVector) vector).vector[slot].toString().getBytes(US_ASCII);
      probe.appendBits(digits.length);
      probe.append(digits);
    }
  }
}

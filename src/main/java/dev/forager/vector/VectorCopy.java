package dev.forager.vector;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Copies rows between two vectors of one type, nested values included. The source may be repeating.
 * The target must not be, must have room for the rows, and is reset by its owner.
 */
public final class VectorCopy {
  /** Origins in a vector: those in {@code list} from {@code start}, or else a plain run. */
  private static final class Origins {
    private final int @Nullable [] list;
    private final int start;
    private final int step;

    Origins(int @Nullable [] list, int start, int step) {
      this.list = list;
      this.start = start;
      this.step = step;
    }

    int get(int i) {
      return list == null ? start + i * step : list[start + i];
    }
  }

  private static final Origins FIRST_SLOT = new Origins(null, 0, 0);

  private enum Bytes {
    OWNED,
    SHARED
  }

  private VectorCopy() {}

  /** Copies one row. The target owns the bytes. */
  public static void row(ColumnVector from, int fromRow, ColumnVector to, int toRow) {
    range(from, fromRow, 1, to, toRow);
  }

  /** Copies {@code count} adjacent rows. The target owns the bytes. */
  public static void range(ColumnVector from, int start, int count, ColumnVector to, int toStart) {
    copy(from, run(start), to, run(toStart), count, Bytes.OWNED);
  }

  /**
   * Copies the {@code count} rows that are listed from {@code rows[start]} on, to adjacent rows.
   * The target owns the bytes.
   */
  public static void rows(
      ColumnVector from, int[] rows, int start, int count, ColumnVector to, int toStart) {
    copy(from, new Origins(rows, start, 1), to, run(toStart), count, Bytes.OWNED);
  }

  /**
   * Copies row {@code fromRows[i]} to row {@code toRows[i]}. The target points at the source's
   * bytes, so it is good only for as long as they are.
   */
  public static void share(
      ColumnVector from, int[] fromRows, ColumnVector to, int[] toRows, int count) {
    copy(from, new Origins(fromRows, 0, 1), to, new Origins(toRows, 0, 1), count, Bytes.SHARED);
  }

  /** Copies one row. The target points at the source's bytes. */
  public static void share(ColumnVector from, int fromRow, ColumnVector to, int toRow) {
    if (from instanceof BytesColumnVector texts && !Vectors.isNull(from, fromRow)) {
      // An element of split's result, say: too common to pay for the general path.
      int slot = Vectors.slot(from, fromRow);
      to.isNull[toRow] = false;
      ((BytesColumnVector) to)
          .setRef(toRow, texts.vector[slot], texts.start[slot], texts.length[slot]);
    } else {
      copy(from, run(fromRow), to, run(toRow), 1, Bytes.SHARED);
    }
  }

  private static Origins run(int start) {
    return new Origins(null, start, 1);
  }

  private static void copy(
      ColumnVector from, Origins rows, ColumnVector to, Origins at, int count, Bytes bytes) {
    Origins slots = from.isRepeating ? FIRST_SLOT : rows;
    if (!from.noNulls || !to.noNulls) {
      for (int i = 0; i < count; i++) {
        boolean isNull = !from.noNulls && from.isNull[slots.get(i)];
        to.isNull[at.get(i)] = isNull;
        to.noNulls &= !isNull;
      }
    }
    if (from instanceof LongColumnVector source) {
      long[] target = ((LongColumnVector) to).vector;
      for (int i = 0; i < count; i++) {
        target[at.get(i)] = source.vector[slots.get(i)];
      }
    } else if (from instanceof BytesColumnVector source) {
      copyBytes(source, slots, (BytesColumnVector) to, at, count, bytes);
    } else if (from instanceof DoubleColumnVector source) {
      double[] target = ((DoubleColumnVector) to).vector;
      for (int i = 0; i < count; i++) {
        target[at.get(i)] = source.vector[slots.get(i)];
      }
    } else if (from instanceof TimestampColumnVector source) {
      TimestampColumnVector target = (TimestampColumnVector) to;
      for (int i = 0; i < count; i++) {
        target.time[at.get(i)] = source.time[slots.get(i)];
        target.nanos[at.get(i)] = source.nanos[slots.get(i)];
      }
    } else if (from instanceof StructColumnVector source && source.noNulls) {
      for (int i = 0; i < source.fields.length; i++) {
        copy(source.fields[i], slots, ((StructColumnVector) to).fields[i], at, count, bytes);
      }
    } else {
      for (int i = 0; i < count; i++) {
        if (!Vectors.isNull(from, slots.get(i))) {
          copyOther(from, slots.get(i), to, at.get(i), bytes);
        }
      }
    }
  }

  private static void copyBytes(
      BytesColumnVector from,
      Origins slots,
      BytesColumnVector to,
      Origins at,
      int count,
      Bytes bytes) {
    for (int i = 0; i < count; i++) {
      int slot = slots.get(i);
      if (!from.noNulls && from.isNull[slot]) {
        continue;
      }
      if (bytes == Bytes.SHARED) {
        to.setRef(at.get(i), from.vector[slot], from.start[slot], from.length[slot]);
      } else {
        to.setVal(at.get(i), from.vector[slot], from.start[slot], from.length[slot]);
      }
    }
  }

  private static void copyOther(
      ColumnVector from, int slot, ColumnVector to, int row, Bytes bytes) {
    if (from instanceof MultiValuedColumnVector source) {
      int length = (int) source.lengths[slot];
      Origins elements = run((int) source.offsets[slot]);
      Origins at = run(Vectors.addElements((MultiValuedColumnVector) to, row, length));
      if (source instanceof MapColumnVector map) {
        copy(map.keys, elements, ((MapColumnVector) to).keys, at, length, bytes);
        copy(map.values, elements, ((MapColumnVector) to).values, at, length, bytes);
      } else {
        ColumnVector child = ((ListColumnVector) source).child;
        copy(child, elements, ((ListColumnVector) to).child, at, length, bytes);
      }
    } else if (from instanceof StructColumnVector source) {
      for (int i = 0; i < source.fields.length; i++) {
        copy(source.fields[i], run(slot), ((StructColumnVector) to).fields[i], run(row), 1, bytes);
      }
    } else {
      to.setElement(row, slot, from);
    }
  }
}

package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IntervalDayTimeColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/**
 * Values as bytes and back, exactly. The bytes never outlive a statement. Those of whole numbers
 * and times also sort as their values do, which {@link KeyBytes} relies on.
 */
public final class RowBytes {
  /** The two spellings of NULL. No value begins with either. */
  static final int LOW_NULL = 0;

  static final int HIGH_NULL = 0xff;

  private RowBytes() {}

  /** Appends the values of the columns from {@code first} up to {@code end}. */
  public static void write(RowSelection rows, int position, int first, int end, Buffer out) {
    for (int column = first; column < end; column++) {
      write(rows.column(column), position, out);
    }
  }

  /** Appends one value. Equal values of one type give equal bytes, apart from 0.0 and -0.0. */
  public static void write(ColumnVector vector, int position, Buffer out) {
    int slot = Vectors.slot(vector, position);
    if (!vector.noNulls && vector.isNull[slot]) {
      out.write(LOW_NULL);
    } else if (vector instanceof BytesColumnVector text) {
      out.writeWhole(text.length[slot]);
      out.write(text.vector[slot], text.start[slot], text.length[slot]);
    } else if (vector instanceof LongColumnVector longs) {
      out.writeWhole(longs.vector[slot]);
    } else if (vector instanceof TimestampColumnVector times) {
      // The nanos repeat the milliseconds, which not every maker of vectors puts into the time.
      out.writeWhole(Math.floorDiv(times.time[slot], 1000));
      out.writeWhole(times.nanos[slot]);
    } else {
      writeOther(vector, slot, out);
    }
  }

  private static void writeOther(ColumnVector vector, int slot, Buffer out) {
    if (vector instanceof DoubleColumnVector doubles) {
      out.writeWhole(Double.doubleToLongBits(doubles.vector[slot]));
    } else if (vector instanceof IntervalDayTimeColumnVector spans) {
      out.writeWhole(spans.getTotalSeconds(slot));
      out.writeWhole(spans.getNanos(slot));
    } else if (vector instanceof DecimalColumnVector decimals) {
      byte[] digits = decimals.vector[slot].getInternalStorage();
      out.writeWhole(decimals.vector[slot].scale());
      out.writeLength(digits.length);
      out.write(digits);
    } else if (vector instanceof StructColumnVector struct) {
      out.writeWhole(0);
      for (ColumnVector field : struct.fields) {
        write(field, slot, out);
      }
    } else {
      writeElements((MultiValuedColumnVector) vector, slot, out);
    }
  }

  private static void writeElements(MultiValuedColumnVector vector, int slot, Buffer out) {
    int first = (int) vector.offsets[slot];
    int count = (int) vector.lengths[slot];
    out.writeWhole(count);
    for (int i = first; i < first + count; i++) {
      if (vector instanceof MapColumnVector map) {
        write(map.keys, i, out);
        write(map.values, i, out);
      } else {
        write(((ListColumnVector) vector).child, i, out);
      }
    }
  }

  /** Reads the next value into a vector that was reset. Text keeps pointing into the bytes. */
  public static void read(ByteReader in, ColumnVector vector, int row) {
    if (readNull(in, vector, row)) {
      return;
    }
    long first = in.readWhole();
    if (vector instanceof BytesColumnVector text) {
      text.setRef(row, in.array(), in.position(), (int) first);
      in.skip((int) first);
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[row] = first;
    } else if (vector instanceof TimestampColumnVector times) {
      times.nanos[row] = (int) in.readWhole();
      times.time[row] = first * 1000 + times.nanos[row] / 1_000_000;
    } else {
      readOther(first, in, vector, row);
    }
  }

  /** Marks the row as NULL or not, and takes the next value only if it is NULL. */
  static boolean readNull(ByteReader in, ColumnVector vector, int row) {
    int first = in.peek();
    boolean isNull = first == LOW_NULL || first == HIGH_NULL;
    vector.isNull[row] = isNull;
    if (isNull) {
      vector.noNulls = false;
      in.skip(1);
    }
    return isNull;
  }

  private static void readOther(long first, ByteReader in, ColumnVector vector, int row) {
    if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = Double.longBitsToDouble(first);
    } else if (vector instanceof IntervalDayTimeColumnVector spans) {
      spans.set(row, new HiveIntervalDayTime(first, (int) in.readWhole()));
    } else if (vector instanceof DecimalColumnVector decimals) {
      int length = in.readLength();
      decimals.vector[row].setFromBigIntegerBytesAndScale(
          in.array(), in.position(), length, (int) first);
      in.skip(length);
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        read(in, field, row);
      }
    } else {
      readElements(in, (MultiValuedColumnVector) vector, row, (int) first);
    }
  }

  private static void readElements(
      ByteReader in, MultiValuedColumnVector vector, int row, int count) {
    int first = Vectors.addElements(vector, row, count);
    for (int i = first; i < first + count; i++) {
      if (vector instanceof MapColumnVector map) {
        read(in, map.keys, i);
        read(in, map.values, i);
      } else {
        read(in, ((ListColumnVector) vector).child, i);
      }
    }
  }
}

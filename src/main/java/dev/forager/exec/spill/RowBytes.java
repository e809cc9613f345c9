package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Values as bytes and back, for rows that wait and for keys. The bytes never outlive a task. */
public final class RowBytes {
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
    if (Vectors.isNull(vector, slot)) {
      out.write(0);
      return;
    }
    out.write(1);
    if (vector instanceof BytesColumnVector text) {
      out.writeInt(text.length[slot]);
      out.write(text.vector[slot], text.start[slot], text.length[slot]);
    } else if (vector instanceof LongColumnVector longs) {
      out.writeLong(longs.vector[slot]);
    } else if (vector instanceof DoubleColumnVector doubles) {
      out.writeLong(Double.doubleToLongBits(doubles.vector[slot]));
    } else if (vector instanceof TimestampColumnVector times) {
      // The nanos repeat the milliseconds, which not every maker of vectors puts into the time.
      out.writeLong(Math.floorDiv(times.time[slot], 1000));
      out.writeInt(times.nanos[slot]);
    } else if (vector instanceof DecimalColumnVector decimals) {
      byte[] digits = decimals.vector[slot].getInternalStorage();
      out.write(decimals.vector[slot].scale());
      out.write(digits.length);
      out.write(digits);
    } else if (vector instanceof StructColumnVector struct) {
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
    out.writeInt(count);
    for (int i = first; i < first + count; i++) {
      if (vector instanceof MapColumnVector map) {
        write(map.keys, i, out);
        write(map.values, i, out);
      } else {
        write(((ListColumnVector) vector).child, i, out);
      }
    }
  }

  /** Reads the next value into a vector that was reset. Text keeps pointing into the buffer. */
  public static void read(ByteBuffer in, ColumnVector vector, int row) {
    vector.isNull[row] = in.get() == 0;
    if (vector.isNull[row]) {
      vector.noNulls = false;
    } else if (vector instanceof BytesColumnVector text) {
      int length = in.getInt();
      text.setRef(row, in.array(), in.arrayOffset() + in.position(), length);
      in.position(in.position() + length);
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[row] = in.getLong();
    } else if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = in.getDouble();
    } else if (vector instanceof TimestampColumnVector times) {
      long second = in.getLong();
      times.nanos[row] = in.getInt();
      times.time[row] = second * 1000 + times.nanos[row] / 1_000_000;
    } else if (vector instanceof DecimalColumnVector decimals) {
      int scale = in.get();
      int length = in.get();
      decimals.vector[row].setFromBigIntegerBytesAndScale(
          in.array(), in.arrayOffset() + in.position(), length, scale);
      in.position(in.position() + length);
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        read(in, field, row);
      }
    } else {
      readElements(in, (MultiValuedColumnVector) vector, row);
    }
  }

  private static void readElements(ByteBuffer in, MultiValuedColumnVector vector, int row) {
    int count = in.getInt();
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

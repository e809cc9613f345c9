package dev.forager.exec.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.vector.Vectors;
import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** One value in or out of a vector whose kind the caller knows. Reads allow for repeating. */
public final class Cells {
  private Cells() {}

  public static long whole(ColumnVector vector, int row) {
    return ((LongColumnVector) vector).vector[Vectors.slot(vector, row)];
  }

  public static double real(ColumnVector vector, int row) {
    return ((DoubleColumnVector) vector).vector[Vectors.slot(vector, row)];
  }

  public static BigDecimal decimal(ColumnVector vector, int row) {
    int slot = Vectors.slot(vector, row);
    return vector instanceof Decimal64ColumnVector scaled
        ? BigDecimal.valueOf(scaled.vector[slot], scaled.scale)
        : ((DecimalColumnVector) vector).vector[slot].getHiveDecimal().bigDecimalValue();
  }

  /** A timestamp's whole seconds from 1970, on the wall clock. */
  public static long second(ColumnVector vector, int row) {
    return Math.floorDiv(((TimestampColumnVector) vector).time[Vectors.slot(vector, row)], 1000);
  }

  public static int nanos(ColumnVector vector, int row) {
    return ((TimestampColumnVector) vector).nanos[Vectors.slot(vector, row)];
  }

  public static boolean isTrue(ColumnVector vector, int row) {
    return !Vectors.isNull(vector, row) && whole(vector, row) != 0;
  }

  public static String text(ColumnVector vector, int row) {
    BytesColumnVector texts = (BytesColumnVector) vector;
    int slot = Vectors.slot(vector, row);
    return new String(texts.vector[slot], texts.start[slot], texts.length[slot], UTF_8);
  }

  /** Whether two slots are both NULL, or hold one whole number, or point at the very same bytes. */
  @SuppressWarnings("ReferenceEquality") // Comparing the bytes is what it spares.
  public static boolean areIdentical(ColumnVector vector, int slot, int other) {
    if (!vector.noNulls && (vector.isNull[slot] || vector.isNull[other])) {
      return vector.isNull[slot] && vector.isNull[other];
    }
    if (vector instanceof BytesColumnVector texts) {
      return texts.start[slot] == texts.start[other]
          && texts.length[slot] == texts.length[other]
          && texts.vector[slot] == texts.vector[other];
    }
    return vector instanceof LongColumnVector longs && longs.vector[slot] == longs.vector[other];
  }

  public static void setWhole(ColumnVector vector, int row, long value) {
    ((LongColumnVector) vector).vector[row] = value;
  }

  public static boolean setWholeIf(boolean fits, long value, ColumnVector out, int row) {
    if (fits) {
      setWhole(out, row, value);
    } else {
      Vectors.setNull(out, row);
    }
    return true;
  }

  public static void setReal(ColumnVector vector, int row, double value) {
    ((DoubleColumnVector) vector).vector[row] = value;
  }

  public static void setTime(ColumnVector vector, int row, long second, int nanos) {
    ((TimestampColumnVector) vector).time[row] = second * 1000 + nanos / 1_000_000;
    ((TimestampColumnVector) vector).nanos[row] = nanos;
  }

  public static void setTruth(ColumnVector vector, int row, boolean value) {
    setWhole(vector, row, value ? 1 : 0);
  }

  /** Points the row at {@code bytes[start, end)}, which must last as long as the batch. */
  public static void setSlice(ColumnVector vector, int row, byte[] bytes, int start, int end) {
    ((BytesColumnVector) vector).setRef(row, bytes, start, end - start);
  }

  public static void setText(ColumnVector vector, int row, String value) {
    ((BytesColumnVector) vector).setVal(row, value.getBytes(UTF_8));
  }

  /** Copies the buffer's content into the row. */
  public static void setText(ColumnVector vector, int row, Buffer value) {
    ((BytesColumnVector) vector).setVal(row, value.array(), 0, value.length());
  }

  /** Writes a row of a vector of texts, or of whole numbers in decimal. */
  public static void writeText(ColumnVector vector, int row, Buffer out) {
    if (vector instanceof BytesColumnVector texts) {
      int slot = Vectors.slot(vector, row);
      out.write(texts.vector[slot], texts.start[slot], texts.length[slot]);
      return;
    }
    long number = whole(vector, row);
    if (number >= 0) {
      out.writeDigits(number, 1);
    } else {
      out.write(Long.toString(number).getBytes(UTF_8));
    }
  }

  /** Roughly how many bytes of memory a copy of the value takes in a vector. */
  public static long footprint(ColumnVector vector, int row) {
    long bytes = vector instanceof DecimalColumnVector ? 64 : 16;
    if (Vectors.isNull(vector, row)) {
      return bytes;
    }
    int slot = Vectors.slot(vector, row);
    if (vector instanceof BytesColumnVector texts) {
      bytes += texts.length[slot];
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        bytes += footprint(field, slot);
      }
    } else if (vector instanceof MultiValuedColumnVector many) {
      for (int i = (int) many.offsets[slot]; i < many.offsets[slot] + many.lengths[slot]; i++) {
        bytes +=
            many instanceof MapColumnVector map
                ? footprint(map.keys, i) + footprint(map.values, i)
                : footprint(((ListColumnVector) many).child, i);
      }
    }
    return bytes;
  }
}

package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.bytes.ByteSearch;
import dev.forager.vector.Vectors;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/**
 * Values as bytes that sort as the values do, and are equal where those are. No value's bytes begin
 * another's, so the keys of several columns can be joined, and inverted for a descending order. A
 * value read back has lost only the sign of a zero and the order of a map's entries.
 */
public final class KeyBytes {
  private static final byte END = 0;
  private static final byte ESCAPE = 1;
  private static final int PRESENT = 0x80;

  private KeyBytes() {}

  public static void write(
      ColumnVector vector, int position, boolean descending, boolean nullsFirst, Buffer out) {
    if (Vectors.isNull(vector, position)) {
      out.write(nullsFirst ? RowBytes.LOW_NULL : RowBytes.HIGH_NULL);
      return;
    }
    int start = out.length();
    write(vector, position, RowBytes.HIGH_NULL, out);
    if (descending) {
      byte[] bytes = out.array();
      for (int i = start; i < out.length(); i++) {
        bytes[i] = (byte) ~bytes[i];
      }
    }
  }

  /** In ascending order, with NULL last. */
  public static void write(ColumnVector vector, int position, Buffer out) {
    write(vector, position, RowBytes.HIGH_NULL, out);
  }

  /** In ascending order, with NULL first also among fields and elements. */
  public static void writeWithNullsFirst(ColumnVector vector, int position, Buffer out) {
    write(vector, position, RowBytes.LOW_NULL, out);
  }

  private static void write(ColumnVector vector, int position, int forNull, Buffer out) {
    int slot = Vectors.slot(vector, position);
    if (!vector.noNulls && vector.isNull[slot]) {
      out.write(forNull);
    } else if (vector instanceof BytesColumnVector text) {
      writeText(text.vector[slot], text.start[slot], text.start[slot] + text.length[slot], out);
    } else if (vector instanceof LongColumnVector longs) {
      out.writeWhole(longs.vector[slot]);
    } else {
      writeOther(vector, slot, forNull, out);
    }
  }

  private static void writeText(byte[] bytes, int start, int end, Buffer out) {
    if (ByteSearch.indexOf(bytes, start, end, END, ESCAPE) >= 0) {
      writeEscaped(bytes, start, end, out);
      return;
    }
    int at = out.extend(end - start + 2);
    byte[] array = out.array();
    array[at] = (byte) PRESENT;
    System.arraycopy(bytes, start, array, at + 1, end - start);
    array[at + 1 + end - start] = END;
  }

  private static void writeEscaped(byte[] bytes, int start, int end, Buffer out) {
    out.write(PRESENT);
    int from = start;
    for (int at; (at = ByteSearch.indexOf(bytes, from, end, END, ESCAPE)) >= 0; from = at + 1) {
      out.writeRange(bytes, from, at);
      out.write(ESCAPE);
      out.write(bytes[at] + 1);
    }
    out.writeRange(bytes, from, end);
    out.write(END);
  }

  private static void writeOther(ColumnVector vector, int slot, int forNull, Buffer out) {
    if (vector instanceof DoubleColumnVector doubles) {
      out.writeWhole(ordered(Double.doubleToLongBits(doubles.vector[slot] + 0.0)));
    } else if (vector instanceof DecimalColumnVector decimals) {
      byte[] digits = decimals.vector[slot].getHiveDecimal().bigIntegerBytesScaled(decimals.scale);
      BigInteger unscaled = new BigInteger(digits);
      out.writeWhole(unscaled.shiftRight(Long.SIZE).longValue());
      out.writeLong(unscaled.longValue());
    } else if (vector instanceof StructColumnVector struct) {
      out.write(PRESENT);
      for (ColumnVector field : struct.fields) {
        write(field, slot, forNull, out);
      }
    } else if (vector instanceof ListColumnVector list) {
      out.write(PRESENT);
      for (int i = 0; i < list.lengths[slot]; i++) {
        out.write(PRESENT);
        write(list.child, (int) list.offsets[slot] + i, forNull, out);
      }
      out.write(END);
    } else if (vector instanceof MapColumnVector map) {
      writeEntries(map, slot, out);
    } else {
      RowBytes.write(vector, slot, out);
    }
  }

  private static void writeEntries(MapColumnVector map, int slot, Buffer out) {
    byte[][] entries = new byte[(int) map.lengths[slot]][];
    int start = out.length();
    for (int i = 0; i < entries.length; i++) {
      out.write(PRESENT);
      write(map.keys, (int) map.offsets[slot] + i, out);
      write(map.values, (int) map.offsets[slot] + i, out);
      entries[i] = Arrays.copyOfRange(out.array(), start, out.length());
      out.setLength(start);
    }
    Arrays.sort(entries, Arrays::compareUnsigned);
    out.write(PRESENT);
    for (byte[] entry : entries) {
      out.write(entry);
    }
    out.write(END);
  }

  /** Turns a double's bits into a number of the same order, and back. */
  private static long ordered(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  /** Reads an ascending value into a vector that was reset. Text may point into the bytes. */
  public static void read(ByteReader in, ColumnVector vector, int row) {
    if (RowBytes.readNull(in, vector, row)) {
      return;
    }
    if (vector instanceof BytesColumnVector text) {
      readText(in, text, row);
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[row] = in.readWhole();
    } else {
      readOther(in, vector, row);
    }
  }

  private static void readText(ByteReader in, BytesColumnVector text, int row) {
    byte[] bytes = in.array();
    int start = in.position() + 1;
    int at = ByteSearch.indexOf(bytes, start, bytes.length, END, ESCAPE);
    if (bytes[at] == END) {
      text.setRef(row, bytes, start, at - start);
    } else {
      Buffer plain = new Buffer();
      for (at = start; bytes[at] != END; at++) {
        plain.write(bytes[at] == ESCAPE ? bytes[++at] - 1 : bytes[at]);
      }
      text.setRef(row, plain.array(), 0, plain.length());
    }
    in.point(bytes, at + 1);
  }

  private static void readOther(ByteReader in, ColumnVector vector, int row) {
    if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = Double.longBitsToDouble(ordered(in.readWhole()));
    } else if (vector instanceof DecimalColumnVector decimals) {
      byte[] digits =
          ByteBuffer.allocate(2 * Long.BYTES)
              .putLong(in.readWhole())
              .putLong(in.readLong())
              .array();
      decimals.vector[row].set(HiveDecimal.create(new BigInteger(digits), decimals.scale));
    } else if (vector instanceof StructColumnVector struct) {
      in.skip(1);
      for (ColumnVector field : struct.fields) {
        read(in, field, row);
      }
    } else if (vector instanceof MultiValuedColumnVector many) {
      readElements(in, many, row);
    } else {
      RowBytes.read(in, vector, row);
    }
  }

  private static void readElements(ByteReader in, MultiValuedColumnVector vector, int row) {
    int first = vector.childCount;
    for (in.skip(1); in.peek() != END; ) {
      in.skip(1);
      int element = Vectors.addElements(vector, row, 1);
      for (ColumnVector part : Vectors.children(vector)) {
        read(in, part, element);
      }
    }
    in.skip(1);
    vector.offsets[row] = first;
    vector.lengths[row] = (long) vector.childCount - first;
  }
}

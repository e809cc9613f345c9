package dev.forager.exec.kernel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.forager.vector.Vectors;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Bytes being put together, in an array that is reused and grows as needed. */
public final class ByteBuilder {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[64];
  private int length;

  /** The array, which is good until the next append. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  public void append(byte value) {
    reserve(1);
    bytes[length++] = value;
  }

  public void append(byte[] source) {
    append(source, 0, source.length);
  }

  public void append(byte[] source, int start, int end) {
    reserve(end - start);
    System.arraycopy(source, start, bytes, length, end - start);
    length += end - start;
  }

  /** Appends a row of a vector of texts, or of whole numbers in decimal. */
  public void append(ColumnVector vector, int row) {
    if (vector instanceof BytesColumnVector texts) {
      int slot = Vectors.slot(vector, row);
      append(texts.vector[slot], texts.start[slot], texts.start[slot] + texts.length[slot]);
      return;
    }
    long number = Cells.whole(vector, row);
    if (number >= 0) {
      appendDigits(number, 1);
    } else {
      append(Long.toString(number).getBytes(US_ASCII));
    }
  }

  /** Appends a number that is not negative in decimal, with zeros in front up to the width. */
  public void appendDigits(long value, int width) {
    int digits = 1;
    for (long rest = value / 10; rest > 0; rest /= 10) {
      digits++;
    }
    digits = Math.max(digits, width);
    reserve(digits);
    long rest = value;
    for (int i = digits - 1; i >= 0; i--, rest /= 10) {
      bytes[length + i] = (byte) ('0' + rest % 10);
    }
    length += digits;
  }

  void appendBits(long value) {
    reserve(Long.BYTES);
    LONGS.set(bytes, length, value);
    length += Long.BYTES;
  }

  int hash() {
    long hash = length;
    int i = 0;
    for (; i + Long.BYTES <= length; i += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(bytes, i));
    }
    long tail = 0;
    for (; i < length; i++) {
      tail = (tail << Byte.SIZE) | (bytes[i] & 0xff);
    }
    return (int) mix(mix(hash ^ tail));
  }

  /** Copies the bytes into a row of a vector of texts. */
  public void copyTo(ColumnVector out, int row) {
    ((BytesColumnVector) out).setVal(row, bytes, 0, length);
  }

  private static long mix(long value) {
    long product = value * 0x9e3779b97f4a7c15L;
    return product ^ (product >>> Integer.SIZE);
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), bytes.length * 2));
    }
  }
}

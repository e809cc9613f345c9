package dev.forager.bytes;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes that, unlike the JDK's, takes no lock and shows its array. */
public final class Buffer extends OutputStream {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private byte[] array = new byte[0];
  private int length;

  /** The array, which is good until the next write. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  /** Makes room for {@code count} more bytes after {@link #length()}. */
  public void reserve(int count) {
    if (count > array.length - length) {
      grow(count);
    }
  }

  private void grow(int count) {
    array = Arrays.copyOf(array, Math.max(Math.addExact(length, count), length + length / 2 + 64));
  }

  /** Adds so many bytes for the caller to fill, and tells where they begin in the array. */
  public int extend(int count) {
    reserve(count);
    length += count;
    return length - count;
  }

  /** Cuts the content, or takes in bytes that were put into reserved room. */
  public void setLength(int length) {
    this.length = length;
  }

  /** Empties the array and keeps its memory. */
  public void clear() {
    length = 0;
  }

  /** Empties the array and gives its memory back. */
  public void release() {
    array = new byte[0];
    length = 0;
  }

  @Override
  public void write(int value) {
    reserve(1);
    array[length++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int start, int count) {
    reserve(count);
    System.arraycopy(bytes, start, array, length, count);
    length += count;
  }

  /** Writes {@code bytes[start, end)}. */
  public void writeRange(byte[] bytes, int start, int end) {
    write(bytes, start, end - start);
  }

  /** Writes a character as UTF-8. */
  public void writeCodePoint(int codePoint) {
    if (codePoint < 0x80) {
      write(codePoint);
      return;
    }
    int trailing = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    write((0xFF80 >> trailing) | (codePoint >> (6 * trailing)));
    for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
      write(0x80 | ((codePoint >> shift) & 0x3F));
    }
  }

  /** Writes a number that is not negative in decimal, with zeros in front up to the width. */
  public void writeDigits(long value, int width) {
    int digits = 1;
    for (long rest = value / 10; rest > 0; rest /= 10) {
      digits++;
    }
    digits = Math.max(digits, width);
    reserve(digits);
    long rest = value;
    for (int i = digits - 1; i >= 0; i--, rest /= 10) {
      array[length + i] = (byte) ('0' + rest % 10);
    }
    length += digits;
  }

  public void writeInt(int value) {
    reserve(Integer.BYTES);
    INT.set(array, length, value);
    length += Integer.BYTES;
  }

  /** Packs values of {@code width} bits, highest bit first, and pads the last byte with zeros. */
  public void writeBits(long[] values, int start, int end, int width) {
    reserve((end - start) * width / Byte.SIZE + Long.BYTES);
    int at = length;
    long word = 0;
    int free = Long.SIZE;
    for (int i = start; i < end; i++) {
      free -= width;
      if (free > 0) {
        word |= values[i] << free;
      } else {
        LONG.set(array, at, word | values[i] >>> -free);
        at += Long.BYTES;
        word = free == 0 ? 0 : values[i] << free;
        free += Long.SIZE;
      }
    }
    LONG.set(array, at, word);
    length = at + (Long.SIZE - free + 7) / Byte.SIZE;
  }

  /**
   * Writes a number in one to nine bytes, which sort as the numbers do. The first tells the sign
   * and the length, and is neither 0 nor 255.
   */
  public void writeWhole(long value) {
    reserve(1 + Long.BYTES);
    int sign = (int) (value >> 63);
    int count = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value ^ sign)) / Byte.SIZE;
    array[length] = (byte) (count ^ sign ^ 0x80);
    LONG.set(array, length + 1, value << (Long.SIZE - count * Byte.SIZE));
    length += 1 + count;
  }

  /** Writes a number that is not negative, seven bits to a byte. */
  public void writeLength(int value) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      write(rest | 0x80);
    }
    write(rest);
  }

  public void writeLong(long value) {
    reserve(Long.BYTES);
    LONG.set(array, length, value);
    length += Long.BYTES;
  }
}

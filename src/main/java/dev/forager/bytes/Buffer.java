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

  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  /** Makes room for {@code count} more bytes after {@link #length()}. */
  public void reserve(int count) {
    if (count > array.length - length) {
      array =
          Arrays.copyOf(array, Math.max(Math.addExact(length, count), length + length / 2 + 64));
    }
  }

  /** Cuts the content, or takes in bytes that were put into reserved room. */
  public void setLength(int length) {
    this.length = length;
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

  public void writeLong(long value) {
    reserve(Long.BYTES);
    LONG.set(array, length, value);
    length += Long.BYTES;
  }
}

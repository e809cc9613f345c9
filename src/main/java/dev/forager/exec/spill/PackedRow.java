package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import java.util.Arrays;

/**
 * A view of a row as bytes: its key, which sorts as the row does, and then its payload. The key
 * begins with the row's group, such as a window's partition. Its owner points it at one row after
 * another.
 */
public final class PackedRow {
  /** A stored row begins with three lengths, which in most take a byte each. */
  private static final int SHORT_HEADER = 3;

  private final ByteReader header = new ByteReader();
  private byte[] bytes = new byte[0];
  private int keyStart;
  private int groupEnd;
  private int keyEnd;
  private int end;

  /** Points at a row that {@link #appendTo} has stored. */
  public void point(byte[] array, int start) {
    if ((array[start] | array[start + 1] | array[start + 2]) >= 0) {
      point(array, start + SHORT_HEADER, array[start], array[start + 1], array[start + 2]);
      return;
    }
    header.point(array, start);
    int group = header.readLength();
    int key = header.readLength();
    int all = header.readLength();
    point(array, header.position(), group, key, all);
  }

  /** Points at bare bytes. All three lengths count from {@code start}. */
  public void point(byte[] array, int start, int groupLength, int keyLength, int length) {
    bytes = array;
    keyStart = start;
    groupEnd = start + groupLength;
    keyEnd = start + keyLength;
    end = start + length;
  }

  public void appendTo(Buffer out) {
    int length = end - keyStart;
    if (length <= Byte.MAX_VALUE) {
      int at = out.extend(SHORT_HEADER + length);
      byte[] array = out.array();
      array[at] = (byte) (groupEnd - keyStart);
      array[at + 1] = (byte) (keyEnd - keyStart);
      array[at + 2] = (byte) length;
      System.arraycopy(bytes, keyStart, array, at + SHORT_HEADER, length);
      return;
    }
    out.writeLength(groupEnd - keyStart);
    out.writeLength(keyEnd - keyStart);
    out.writeLength(end - keyStart);
    out.writeRange(bytes, keyStart, end);
  }

  /** Becomes a row of the other's key alone, which it keeps in {@code home}. */
  public void copyKey(PackedRow other, Buffer home) {
    home.clear();
    home.writeRange(other.bytes, other.keyStart, other.keyEnd);
    point(home.array(), 0, other.groupEnd - other.keyStart, home.length(), home.length());
  }

  public int compareKeys(PackedRow other) {
    return Arrays.compareUnsigned(
        bytes, keyStart, keyEnd, other.bytes, other.keyStart, other.keyEnd);
  }

  public boolean hasKeyOf(PackedRow other) {
    return Arrays.equals(bytes, keyStart, keyEnd, other.bytes, other.keyStart, other.keyEnd);
  }

  public boolean hasGroupOf(PackedRow other) {
    return Arrays.equals(bytes, keyStart, groupEnd, other.bytes, other.keyStart, other.groupEnd);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int keyStart() {
    return keyStart;
  }

  public int groupLength() {
    return groupEnd - keyStart;
  }

  public int keyLength() {
    return keyEnd - keyStart;
  }

  public int keyEnd() {
    return keyEnd;
  }

  public int end() {
    return end;
  }
}

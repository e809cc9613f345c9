package dev.forager.format.convert;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing buffer for a value that differs from its text, such as one with escapes. */
public final class Scratch {
  private byte[] bytes = new byte[256];
  private int length;

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  public void append(int value) {
    reserve(1);
    bytes[length++] = (byte) value;
  }

  public void append(byte[] source, int start, int end) {
    reserve(end - start);
    System.arraycopy(source, start, bytes, length, end - start);
    length += end - start;
  }

  /** Appends a character as UTF-8. */
  public void appendCodePoint(int codePoint) {
    if (codePoint < 0x80) {
      append(codePoint);
      return;
    }
    int trailing = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    append((0xFF80 >> trailing) | (codePoint >> (6 * trailing)));
    for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
      append(0x80 | ((codePoint >> shift) & 0x3F));
    }
  }

  /** Hands the value to a parser, which keeps no reference to this buffer. */
  public @Nullable Fault parseWith(FieldParser parser, int row) {
    return parser.parseCopy(bytes, 0, length, row);
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + more, 2 * bytes.length));
    }
  }
}

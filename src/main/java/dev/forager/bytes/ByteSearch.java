package dev.forager.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Searches in {@code bytes[start, end)}, eight bytes at a time, because the JDK has fast searches
 * only for Strings. A search gives an index into the array, or -1.
 */
public final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  public static int indexOf(byte[] bytes, int start, int end, byte wanted) {
    long pattern = repeated(wanted);
    int at = start;
    for (int last = lastWord(bytes, end); at <= last; at += Long.BYTES) {
      long marks = zeros(word(bytes, at) ^ pattern);
      if (marks != 0) {
        return firstMarked(marks, at, end);
      }
    }
    for (; at < end; at++) {
      if (bytes[at] == wanted) {
        return at;
      }
    }
    return -1;
  }

  /** The first byte that is either of the two. */
  public static int indexOf(byte[] bytes, int start, int end, byte one, byte other) {
    long onePattern = repeated(one);
    long otherPattern = repeated(other);
    int at = start;
    for (int last = lastWord(bytes, end); at <= last; at += Long.BYTES) {
      long word = word(bytes, at);
      long marks = zeros(word ^ onePattern) | zeros(word ^ otherPattern);
      if (marks != 0) {
        return firstMarked(marks, at, end);
      }
    }
    for (; at < end; at++) {
      if (bytes[at] == one || bytes[at] == other) {
        return at;
      }
    }
    return -1;
  }

  /** The first place where the whole sequence lies within the range; {@code start} if empty. */
  public static int indexOf(byte[] bytes, int start, int end, byte[] sequence) {
    int length = sequence.length;
    if (length == 0) {
      return start;
    }
    int limit = end - length + 1;
    int at = indexOf(bytes, start, limit, sequence[0]);
    while (at >= 0 && !startsWith(bytes, at, end, sequence)) {
      at = indexOf(bytes, at + 1, limit, sequence[0]);
    }
    return at;
  }

  public static boolean startsWith(byte[] bytes, int start, int end, byte[] prefix) {
    if (end - start < prefix.length) {
      return false;
    }
    if (prefix.length > Long.BYTES) {
      return Arrays.equals(bytes, start, start + prefix.length, prefix, 0, prefix.length);
    }
    for (int i = 0; i < prefix.length; i++) {
      if (bytes[start + i] != prefix[i]) {
        return false;
      }
    }
    return true;
  }

  public static boolean isAscii(byte[] bytes, int start, int end) {
    return indexOfNonAscii(bytes, start, end) < 0;
  }

  /** Whether the range is well-formed UTF-8, as the JDK's decoder judges it. */
  public static boolean isUtf8(byte[] bytes, int start, int end) {
    int at = indexOfNonAscii(bytes, start, end);
    while (at >= 0) {
      int decoded = Utf8.decode(bytes, at, end);
      if (Utf8.isMalformed(decoded)) {
        return false;
      }
      at += Utf8.length(decoded);
      if (at == end || bytes[at] >= 0) {
        at = indexOfNonAscii(bytes, at, end);
      }
    }
    return true;
  }

  public static int indexOfNonAscii(byte[] bytes, int start, int end) {
    return indexOfOutside(bytes, start, end, 0);
  }

  /** The first byte that is not ASCII, or that is below {@code lowest}, which is at most 128. */
  public static int indexOfOutside(byte[] bytes, int start, int end, int lowest) {
    long pattern = ONES * lowest;
    int at = start;
    for (int last = lastWord(bytes, end); at <= last; at += Long.BYTES) {
      long word = word(bytes, at);
      long marks = ((word - pattern) | word) & HIGH_BITS;
      if (marks != 0) {
        return firstMarked(marks, at, end);
      }
    }
    for (; at < end; at++) {
      if (bytes[at] < lowest) {
        return at;
      }
    }
    return -1;
  }

  /** The occurrence of a byte that is number {@code count} from the end, counting from 1. */
  public static int lastIndexOf(byte[] bytes, int start, int end, byte wanted, int count) {
    long pattern = repeated(wanted);
    int left = count;
    int to = end;
    for (; to > start && to >= Long.BYTES; to -= Long.BYTES) {
      long word = word(bytes, to - Long.BYTES) ^ pattern;
      // Unlike zeros(), this form marks no byte falsely.
      long marks = ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
      left -= Long.bitCount(marks);
      if (left <= 0) {
        for (; left < 0; left++) {
          marks &= marks - 1;
        }
        int found = firstMarked(marks, to - Long.BYTES, end);
        return found >= start ? found : -1;
      }
    }
    for (int at = to - 1; at >= start; at--) {
      if (bytes[at] == wanted && --left == 0) {
        return at;
      }
    }
    return -1;
  }

  /** The eight bytes from {@code at} on, lowest first, with zeros for those past the array. */
  public static long paddedWord(byte[] bytes, int at) {
    if (at <= bytes.length - Long.BYTES) {
      return word(bytes, at);
    }
    long word = 0;
    for (int i = bytes.length - 1; i >= at; i--) {
      word = word << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return word;
  }

  /** A word may reach past the range while it stays in the array, which spares most tail loops. */
  private static int lastWord(byte[] bytes, int end) {
    return Math.min(end - 1, bytes.length - Long.BYTES);
  }

  private static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  private static long repeated(byte value) {
    return ONES * (value & 0xFF);
  }

  /** Sets the high bit of the first zero byte. A borrow may mark later bytes too. */
  private static long zeros(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
  }

  private static int firstMarked(long marks, int at, int end) {
    int found = at + (Long.numberOfTrailingZeros(marks) >>> 3);
    return found < end ? found : -1;
  }
}

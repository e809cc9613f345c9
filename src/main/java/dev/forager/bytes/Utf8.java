package dev.forager.bytes;

/**
 * Reads one character of UTF-8 in place. Malformed bytes are grouped into U+FFFD just as the JDK's
 * decoder groups them, which is what Hadoop's {@code Text}, and so Hive's regexes, see.
 */
public final class Utf8 {
  public static final int REPLACEMENT = 0xFFFD;

  private static final int LENGTH_BITS = 3;
  private static final int MALFORMED = Integer.MIN_VALUE | REPLACEMENT << LENGTH_BITS;

  private Utf8() {}

  /** The character at {@code at}, packed with its length so that nothing is allocated. */
  public static int decode(byte[] bytes, int at, int end) {
    int lead = bytes[at] & 0xFF;
    if (lead < 0x80) {
      return lead << LENGTH_BITS | 1;
    }
    // Chinese, Japanese and most Korean, where any two continuation bytes are valid.
    if (lead > 0xE0
        && lead < 0xED
        && at + 2 < end
        && isContinuation(bytes[at + 1])
        && isContinuation(bytes[at + 2])) {
      int codePoint = (lead & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F);
      return codePoint << LENGTH_BITS | 3;
    }
    if (lead < 0xC2 || lead > 0xF4 || at + 1 == end || !canFollow(lead, bytes[at + 1] & 0xFF)) {
      return MALFORMED | 1;
    }
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    int codePoint = lead & (0x7F >> length);
    for (int i = 1; i < length; i++) {
      if (at + i == end || !isContinuation(bytes[at + i])) {
        return MALFORMED | i;
      }
      codePoint = codePoint << 6 | (bytes[at + i] & 0x3F);
    }
    boolean surrogate = length == 3 && Character.isSurrogate((char) codePoint);
    return (surrogate ? MALFORMED : codePoint << LENGTH_BITS) | length;
  }

  public static int codePoint(int decoded) {
    return (decoded & Integer.MAX_VALUE) >> LENGTH_BITS;
  }

  public static int length(int decoded) {
    return decoded & ((1 << LENGTH_BITS) - 1);
  }

  public static boolean isMalformed(int decoded) {
    return decoded < 0;
  }

  /** Where the character that holds the byte at {@code at} begins. */
  public static int startOf(byte[] bytes, int start, int at, int end) {
    int lead = at;
    while (lead > start && at - lead < 3 && isContinuation(bytes[lead])) {
      lead--;
    }
    return lead == at || lead + length(decode(bytes, lead, end)) > at ? lead : at;
  }

  public static boolean isBoundary(byte[] bytes, int start, int at, int end) {
    return at == end || startOf(bytes, start, at, end) == at;
  }

  private static boolean isContinuation(byte value) {
    return value < (byte) 0xC0;
  }

  private static boolean canFollow(int lead, int second) {
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    return second >= lowest && second <= (lead == 0xF4 ? 0x8F : 0xBF);
  }
}

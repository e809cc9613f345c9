package dev.forager.format.convert;

/** Reads a short plain number, such as {@code -12.50}, as its digits and the place of its point. */
final class Digits {
  /** Any number of this many digits fits a long. */
  static final int MAX = 18;

  private long value;
  private int scale;
  private boolean negative;

  /** Whether the text is such a number, with digits before any point. */
  boolean read(byte[] bytes, int start, int end) {
    negative = start < end && bytes[start] == '-';
    int first = negative ? start + 1 : start;
    int point = -1;
    long sum = 0;
    for (int at = first; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        sum = sum * 10 + digit;
      } else if (bytes[at] == '.' && point < 0 && at > first) {
        point = at;
      } else {
        return false;
      }
    }
    value = sum;
    scale = point < 0 ? 0 : end - point - 1;
    int count = point < 0 ? end - first : end - first - 1;
    return count > 0 && count <= MAX;
  }

  /** The digits, without sign and point. */
  long value() {
    return value;
  }

  /** How many of the digits follow the point. */
  int scale() {
    return scale;
  }

  boolean negative() {
    return negative;
  }
}

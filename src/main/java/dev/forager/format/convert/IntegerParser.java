package dev.forager.format.convert;

import dev.forager.format.Fault;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** Whole numbers of any width. {@code 12.0} is 12, but {@code 12.7} is never cut to it. */
final class IntegerParser extends ScalarParser {
  private final LongColumnVector vector;
  private final long max;
  private final Fault outOfRange;

  IntegerParser(LongColumnVector vector, long max, ScalarParsers conversions, Faults faults) {
    super(vector, conversions, faults.invalid());
    this.vector = vector;
    this.max = max;
    outOfRange = faults.outOfRange();
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    boolean negative = start < end && bytes[start] == '-';
    int first = negative ? start + 1 : start;
    long value = 0;
    int at = first;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      value = value * 10 + digit;
    }
    // Nineteen digits fit 64 bits, so an overflow shows as a negative value.
    if (at < end || at == first || at - first > Digits.MAX + 1 || value < 0 || value > max) {
      return tolerate(bytes, start, end, row);
    }
    set(row, negative ? -value : value);
    return null;
  }

  @Override
  @Nullable Fault convert(byte[] bytes, int start, int end, int row) {
    int first = Spellings.skipSign(bytes, start, end);
    int last = Spellings.skipDigits(bytes, first, end);
    if (last == first || !isEmptyFraction(bytes, last, end)) {
      return invalid;
    }
    // Summed below zero, where there is room for the least value.
    boolean negative = bytes[start] == '-';
    long limit = negative ? -max - 1 : -max;
    long value = 0;
    for (int at = first; at < last; at++) {
      int digit = bytes[at] - '0';
      if (value < limit / 10 || value * 10 < limit + digit) {
        return outOfRange;
      }
      value = value * 10 - digit;
    }
    set(row, negative ? value : -value);
    return null;
  }

  private static boolean isEmptyFraction(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] != (at == start ? '.' : '0')) {
        return false;
      }
    }
    return true;
  }

  private void set(int row, long value) {
    vector.isNull[row] = false;
    vector.vector[row] = value;
  }
}

package dev.forager.regex;

import dev.forager.bytes.ByteSearch;
import dev.forager.bytes.Utf8;
import java.util.Arrays;

/**
 * A reusable view of UTF-8 bytes as chars, which maps indexes back to offsets. It counts reads,
 * because that is the only way to stop the JDK's matcher.
 */
final class DecodedText implements CharSequence {
  private byte[] bytes = new byte[0];
  private int start;
  private int end;
  private int length;
  private long stepsLeft;

  /** The ASCII beginning is read in place; only what follows it is decoded. */
  private int asciiLength;

  private char[] chars = new char[0];
  private int[] offsets = new int[0];

  void reset(byte[] newBytes, int newStart, int newEnd) {
    bytes = newBytes;
    start = newStart;
    end = newEnd;
    int nonAscii = ByteSearch.indexOfNonAscii(bytes, start, end);
    asciiLength = (nonAscii < 0 ? end : nonAscii) - start;
    length = asciiLength + decodeFrom(start + asciiLength);
    renewBudget();
  }

  void renewBudget() {
    stepsLeft = MatchBudget.steps(end - start);
  }

  private int decodeFrom(int from) {
    if (chars.length < end - from) {
      chars = new char[Math.max(end - from, 1024)];
      offsets = new int[chars.length];
    }
    int count = 0;
    for (int at = from; at < end; ) {
      int decoded = Utf8.decode(bytes, at, end);
      offsets[count] = at;
      at += Utf8.length(decoded);
      if (Character.toChars(Utf8.codePoint(decoded), chars, count++) == 2) {
        // No offset lies between two surrogates, so that place counts as the character's end.
        offsets[count++] = at;
      }
    }
    return count;
  }

  /** The offset of a char's index; -1 stays -1. */
  int offsetOf(int index) {
    if (index <= asciiLength) {
      return index < 0 ? -1 : start + index;
    }
    return index == length ? end : offsets[index - asciiLength];
  }

  /** The index of the first character that begins at or after the offset. */
  int indexOf(int offset) {
    if (offset - start <= asciiLength) {
      return offset - start;
    }
    int found = Arrays.binarySearch(offsets, 0, length - asciiLength, offset);
    int index = found < 0 ? -found - 1 : found;
    boolean inPair = index < length - asciiLength && Character.isLowSurrogate(chars[index]);
    return asciiLength + index + (inPair ? 1 : 0);
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public char charAt(int index) {
    if (--stepsLeft < 0) {
      throw MatchBudget.outOfSteps();
    }
    return index < asciiLength ? (char) bytes[start + index] : chars[index - asciiLength];
  }

  @Override
  public CharSequence subSequence(int from, int to) {
    return new StringBuilder(to - from).append(this, from, to);
  }

  @Override
  public String toString() {
    return subSequence(0, length).toString();
  }
}

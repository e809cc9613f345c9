package dev.forager.source.lines;

import dev.forager.bytes.ByteSearch;

/** A string ends each record. Where its matches overlap, the leftmost counts. */
final class RecordDelimiter extends LineEnds {
  private final Encoding encoding;
  private final byte[] delimiter;

  RecordDelimiter(Encoding encoding, String delimiter) {
    this.encoding = encoding;
    this.delimiter = encoding.encode(delimiter);
  }

  @Override
  int find(byte[] bytes, int start, int limit, boolean last) {
    if (encoding.unit() > 1 || !encoding.isSelfSynchronizing()) {
      return findByCharacters(bytes, start, limit, last);
    }
    int end = ByteSearch.indexOf(bytes, start, limit, delimiter);
    next = end < 0 ? Math.max(start, limit - delimiter.length + 1) : end + delimiter.length;
    return end;
  }

  private int findByCharacters(byte[] bytes, int start, int limit, boolean last) {
    int at = start;
    for (; at + delimiter.length <= limit; at += encoding.step(bytes, at, limit)) {
      if (ByteSearch.startsWith(bytes, at, limit, delimiter)) {
        next = at + delimiter.length;
        return at;
      }
      if (!last && at + Encoding.LONGEST_CHARACTER > limit && !isWhole(bytes, at)) {
        break;
      }
    }
    next = at;
    return NONE;
  }

  /** Whether stepping over the character at {@code at} needs no look at later bytes. */
  private boolean isWhole(byte[] bytes, int at) {
    return encoding.unit() > 1 || bytes[at] >= 0;
  }

  /** A match that no earlier match overlaps is a delimiter however the earlier bytes were read. */
  @Override
  int firstSureStart(byte[] bytes, int from, int to) {
    int previousEnd = 0;
    for (int at = 0; at + delimiter.length < to; at += encoding.unit()) {
      if (ByteSearch.startsWith(bytes, at, bytes.length, delimiter)) {
        int end = at + delimiter.length;
        if (at >= previousEnd && end >= from) {
          return end;
        }
        previousEnd = end;
      }
    }
    return NONE;
  }

  @Override
  int reach() {
    return Encoding.LONGEST_CHARACTER * delimiter.length;
  }
}

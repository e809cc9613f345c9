package dev.forager.source.lines;

import dev.forager.bytes.ByteSearch;

/** LF, CRLF and a lone CR each end a line, as in Hadoop. */
final class Newlines extends LineEnds {
  private final Encoding encoding;
  private final int unit;
  private final boolean asciiBased;

  Newlines(Encoding encoding) {
    this.encoding = encoding;
    this.unit = encoding.unit();
    this.asciiBased = encoding.isAsciiBased();
  }

  @Override
  int find(byte[] bytes, int start, int limit, boolean last) {
    int end =
        asciiBased
            ? ByteSearch.indexOf(bytes, start, limit, (byte) '\n', (byte) '\r')
            : findByUnits(bytes, start, limit);
    if (end < 0) {
      next = limit - (limit - start) % unit;
      return NONE;
    }
    next = end + unit;
    if (encoding.unitAt(bytes, end) == '\r') {
      if (next + unit <= limit) {
        next += encoding.unitAt(bytes, next) == '\n' ? unit : 0;
      } else if (!last) {
        next = end;
        return NONE;
      }
    }
    return end;
  }

  private int findByUnits(byte[] bytes, int start, int limit) {
    for (int at = start; at + unit <= limit; at += unit) {
      int character = encoding.unitAt(bytes, at);
      if (character == '\n' || character == '\r') {
        return at;
      }
    }
    return NONE;
  }

  @Override
  int firstSureStart(byte[] bytes, int from, int to) {
    return find(bytes, from - unit, bytes.length, false) != NONE && next < to ? next : NONE;
  }

  @Override
  int reach() {
    return 2 * Encoding.LONGEST_CHARACTER;
  }
}

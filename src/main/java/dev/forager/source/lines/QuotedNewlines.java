package dev.forager.source.lines;

import dev.forager.bytes.ByteSearch;
import dev.forager.format.csv.CsvSyntax;

/**
 * CSV lines, where a quoted field may hold line breaks. Lines are joined only if the field closes
 * properly within the limits, so a line that was cut short inside its quotes stays one bad line and
 * does not swallow the good ones after it.
 */
final class QuotedNewlines extends LineEnds {
  static final int MOST_BYTES = 1 << 20;
  static final int MOST_BREAKS = 1000;

  private enum State {
    FIELD_START,
    UNQUOTED,
    QUOTED,
    CLOSED,
    BROKEN
  }

  private final Encoding encoding;
  private final Newlines newlines;
  private final byte[] separator;
  private final byte[] quote;
  private final byte[] escape;
  private final byte[] space;
  private final byte[] comment;
  private final boolean quoteIsOneByte;

  QuotedNewlines(Encoding encoding, CsvSyntax quoting, String commentPrefix) {
    this.encoding = encoding;
    this.newlines = new Newlines(encoding);
    this.separator = encoding.encode(quoting.separator());
    this.quote = encoding.encode(String.valueOf(quoting.quote()));
    this.escape = encoding.encode(String.valueOf(quoting.escape()));
    this.space = encoding.encode(" ");
    this.comment = encoding.encode(commentPrefix);
    // No ASCII-based charset has a byte below the digits inside a character.
    this.quoteIsOneByte = encoding.isAsciiBased() && quoting.quote() < '0';
  }

  @Override
  int find(byte[] bytes, int start, int limit, boolean last) {
    int end = newlines.find(bytes, start, limit, last);
    next = newlines.next;
    innerBreaks = 0;
    if (end == NONE || !endsInQuotes(bytes, start, end)) {
      return end;
    }
    for (int breaks = 1; breaks <= MOST_BREAKS; breaks++) {
      int from = newlines.next;
      int found = newlines.find(bytes, from, limit, last);
      int reached = found == NONE ? limit : newlines.next;
      if (reached - start > MOST_BYTES) {
        break;
      }
      if (found == NONE && !last) {
        return NONE;
      }
      int lineEnd = found == NONE ? limit : found;
      State state = follow(State.QUOTED, bytes, from, lineEnd);
      if (state != State.QUOTED && state != State.BROKEN) {
        next = reached;
        innerBreaks = breaks;
        return lineEnd;
      }
      if (state == State.BROKEN || found == NONE) {
        break;
      }
    }
    return end;
  }

  private boolean endsInQuotes(byte[] bytes, int start, int end) {
    return !(quoteIsOneByte && isPlainlyClosed(bytes, start, end))
        && !(comment.length > 0 && ByteSearch.startsWith(bytes, start, end, comment))
        && follow(State.FIELD_START, bytes, start, end) == State.QUOTED;
  }

  /** Most lines need no walk: they have no quote, or an ordinary byte stands before their last. */
  private boolean isPlainlyClosed(byte[] bytes, int start, int end) {
    if (ByteSearch.indexOf(bytes, start, end, quote[0]) < 0) {
      return true;
    }
    int at = end - 1;
    while (bytes[at] != quote[0]) {
      at--;
    }
    if (at == start) {
      return false;
    }
    byte before = bytes[at - 1];
    return before != quote[0]
        && before != space[0]
        && before != separator[separator.length - 1]
        && before != escape[escape.length - 1];
  }

  private State follow(State first, byte[] bytes, int start, int end) {
    State state = first;
    for (int at = start; at < end; ) {
      if (state != State.QUOTED && ByteSearch.startsWith(bytes, at, end, separator)) {
        state = State.FIELD_START;
        at += separator.length;
        continue;
      }
      if (state != State.QUOTED) {
        state = outsideQuotes(state, bytes, at, end);
      } else if (ByteSearch.startsWith(bytes, at, end, quote)) {
        boolean doubled = ByteSearch.startsWith(bytes, at + quote.length, end, quote);
        state = doubled ? state : State.CLOSED;
        at += doubled ? quote.length : 0;
      } else if (ByteSearch.startsWith(bytes, at, end, escape)
          && (ByteSearch.startsWith(bytes, at + escape.length, end, quote)
              || ByteSearch.startsWith(bytes, at + escape.length, end, escape))) {
        at += escape.length;
      }
      if (state == State.BROKEN) {
        break;
      }
      at += encoding.step(bytes, at, end);
    }
    return state;
  }

  private State outsideQuotes(State state, byte[] bytes, int at, int end) {
    if (state == State.UNQUOTED || ByteSearch.startsWith(bytes, at, end, space)) {
      return state;
    }
    if (state == State.CLOSED) {
      return State.BROKEN;
    }
    return ByteSearch.startsWith(bytes, at, end, quote) ? State.QUOTED : State.UNQUOTED;
  }

  /**
   * Any line before the position might be a record's first, so each is tried as one. The position
   * is sure if none of those records would run across it.
   */
  @Override
  int firstSureStart(byte[] bytes, int from, int to) {
    int covered = 0;
    for (int start = 0; start < to; start = newlines.next) {
      if (start >= from && start >= covered) {
        return start;
      }
      if (find(bytes, start, bytes.length, false) == NONE) {
        break;
      }
      covered = Math.max(covered, next);
      newlines.find(bytes, start, bytes.length, false);
    }
    return NONE;
  }

  @Override
  int reach() {
    return MOST_BYTES + 2 * Encoding.LONGEST_CHARACTER;
  }

  @Override
  LineEnds inMidLine() {
    return newlines;
  }
}

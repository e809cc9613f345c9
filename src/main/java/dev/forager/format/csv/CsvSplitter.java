package dev.forager.format.csv;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import org.jspecify.annotations.Nullable;

/** Finds the fields of one CSV record, and gives their text without quotes and escapes. */
final class CsvSplitter {
  private static final String QUOTE_REMEDY =
      "put the field in quotes and double each quote in it, or check quoteChar and escapeChar";
  private static final Fault UNCLOSED =
      new Fault(
          "a quoted field is never closed",
          "the line may be cut short, or the field's line breaks run on too long; otherwise "
              + QUOTE_REMEDY);
  private static final Fault AFTER_QUOTE = new Fault("text follows a closing quote", QUOTE_REMEDY);
  private static final Fault STRAY_QUOTE =
      new Fault("a lone quote in a field that is not quoted", QUOTE_REMEDY);

  private final byte[] separator;
  private final byte quote;
  private final int[] starts;
  private final int[] ends;
  private final boolean[] quoted;
  private final boolean[] escaped;
  private final Buffer unescaped = new Buffer();

  private byte escape;
  private int at;
  private int count;
  private boolean spaced;
  private boolean bareQuotes;

  CsvSplitter(byte[] separator, byte quote, int columns) {
    this.separator = separator;
    this.quote = quote;
    // The last slot takes all the fields past the declared ones.
    starts = new int[columns + 1];
    ends = new int[columns + 1];
    quoted = new boolean[columns + 1];
    escaped = new boolean[columns + 1];
  }

  /** Splits a record. With the quote as {@code escape}, only a doubled quote is an escape. */
  @Nullable Fault split(byte[] bytes, int start, int end, byte escape) {
    this.escape = escape;
    at = start;
    count = 0;
    spaced = false;
    bareQuotes = false;
    while (true) {
      int field = Math.min(count++, starts.length - 1);
      escaped[field] = false;
      int first = skipSpaces(bytes, at, end);
      quoted[field] = first < end && bytes[first] == quote;
      Fault fault = quoted[field] ? quoted(bytes, first, end, field) : bare(bytes, end, field);
      if (fault != null || at == end) {
        return fault;
      }
      at += separator.length;
    }
  }

  /** How many fields the record has. */
  int count() {
    return count;
  }

  /** Whether the record has spaces outside a quoted field's quotes. */
  boolean isSpaced() {
    return spaced;
  }

  /** Whether the record has quotes in a field that is not quoted. */
  boolean hasBareQuotes() {
    return bareQuotes;
  }

  boolean isBareAndEmpty(int field) {
    return !quoted[field] && starts[field] == ends[field];
  }

  /** Where a failed split stopped. */
  int stoppedAt() {
    return at;
  }

  @Nullable Fault convert(byte[] bytes, int field, FieldParser parser, int row) {
    int end = ends[field];
    if (!escaped[field]) {
      return parser.parse(bytes, starts[field], end, row);
    }
    unescaped.clear();
    int from = starts[field];
    int found = ByteSearch.indexOf(bytes, from, end, quote, escape);
    while (found >= 0) {
      boolean pair = bytes[found] == quote ? quoted[field] : isEscape(bytes, found, end);
      if (pair) {
        unescaped.writeRange(bytes, from, found);
        from = found + 1;
      }
      found = ByteSearch.indexOf(bytes, found + (pair ? 2 : 1), end, quote, escape);
    }
    unescaped.writeRange(bytes, from, end);
    return parser.parseCopy(unescaped.array(), 0, unescaped.length(), row);
  }

  private @Nullable Fault quoted(byte[] bytes, int opening, int end, int field) {
    int found = ByteSearch.indexOf(bytes, opening + 1, end, quote, escape);
    while (found >= 0) {
      boolean isQuote = bytes[found] == quote;
      boolean pair =
          isQuote ? found + 1 < end && bytes[found + 1] == quote : isEscape(bytes, found, end);
      if (isQuote && !pair) {
        break;
      }
      escaped[field] |= pair;
      found = ByteSearch.indexOf(bytes, found + (pair ? 2 : 1), end, quote, escape);
    }
    if (found < 0) {
      return UNCLOSED;
    }
    starts[field] = opening + 1;
    ends[field] = found;
    int next = skipSpaces(bytes, found + 1, end);
    spaced |= opening > at || next > found + 1;
    at = next;
    return at == end || ByteSearch.startsWith(bytes, at, end, separator) ? null : AFTER_QUOTE;
  }

  private @Nullable Fault bare(byte[] bytes, int end, int field) {
    int to = escape == quote ? ByteSearch.indexOf(bytes, at, end, separator[0], quote) : at;
    boolean open = false;
    for (to = to < 0 ? end : to;
        to < end && !ByteSearch.startsWith(bytes, to, end, separator);
        to++) {
      if (bytes[to] == quote) {
        open = !open;
        bareQuotes = true;
      } else if (bytes[to] == escape && isEscape(bytes, to, end)) {
        escaped[field] = true;
        to++;
      }
    }
    if (open) {
      return STRAY_QUOTE;
    }
    starts[field] = at;
    ends[field] = to;
    at = to;
    return null;
  }

  /** Before any other byte the escape character is data, as in {@code C:\temp}. */
  private boolean isEscape(byte[] bytes, int index, int end) {
    if (index + 1 == end) {
      return false;
    }
    byte next = bytes[index + 1];
    return next == quote || next == escape || next == separator[0];
  }

  private int skipSpaces(byte[] bytes, int start, int end) {
    int to = start;
    while (to < end && bytes[to] == ' ' && !ByteSearch.startsWith(bytes, to, end, separator)) {
      to++;
    }
    return to;
  }
}

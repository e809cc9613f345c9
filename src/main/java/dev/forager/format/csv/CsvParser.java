package dev.forager.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.LineParser;
import dev.forager.format.convert.Faults;
import dev.forager.format.row.Excerpt;
import dev.forager.format.row.FieldCount;
import dev.forager.format.row.RowLayout;
import dev.forager.format.row.SeparatedCount;
import org.jspecify.annotations.Nullable;

/** Parses the records of an OpenCSVSerde table. A line break in a quoted field is data. */
final class CsvParser implements LineParser {

  private final @Nullable FieldParser[] parsers;
  private final SeparatedCount count;
  private final CsvSplitter splitter;
  private final byte quote;
  private final byte escape;
  private final boolean escapeDeclared;
  private final boolean plainOnly;
  private final boolean emptyIsNull;
  private final boolean longSeparator;

  CsvParser(RowLayout layout, CsvSyntax syntax) {
    byte[] separator = syntax.separator().getBytes(UTF_8);
    quote = (byte) syntax.quote();
    escapeDeclared = syntax.declaresEscape();
    escape = (byte) (escapeDeclared ? syntax.escape() : CsvSyntax.BACKSLASH);
    parsers = layout.scalars("OpenCSVSerde");
    count = new SeparatedCount(new FieldCount(layout, "", parsers.length), separator);
    splitter = new CsvSplitter(separator, quote, parsers.length);
    plainOnly = layout.conversions().plainOnly();
    emptyIsNull = !plainOnly && layout.settings().flag(CsvSyntax.QUOTES_ALL, false);
    longSeparator = syntax.separator().length() > 1;
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    Fault fault = split(bytes, start, end);
    if (plainOnly && !isPlain(bytes, start, end)) {
      return Faults.NOT_PLAIN;
    }
    for (int column = 0; column < parsers.length && fault == null; column++) {
      FieldParser parser = parsers[column];
      if (parser != null
          && (column >= splitter.count() || (emptyIsNull && splitter.isBareAndEmpty(column)))) {
        parser.setNull(row);
      } else if (parser != null) {
        fault = splitter.convert(bytes, column, parser, row);
      }
    }
    return fault;
  }

  @Override
  public @Nullable String explain(byte[] bytes, int start, int end) {
    if (split(bytes, start, end) == null) {
      return null;
    }
    return splitter.split(bytes, start, end, escapeDeclared ? escape : quote) == null
        ? count.explain(splitter.count())
        : "reading stopped " + Excerpt.place(bytes, start, splitter.stoppedAt(), end);
  }

  /**
   * Hive's writer leaves backslashes alone, as RFC 4180 does, while its reader takes them for
   * escapes. So unless the table declares an escape, that reading is tried only when the other
   * fails.
   */
  private @Nullable Fault split(byte[] bytes, int start, int end) {
    if (escapeDeclared) {
      return split(
          bytes, start, end, ByteSearch.indexOf(bytes, start, end, escape) < 0 ? quote : escape);
    }
    if (split(bytes, start, end, quote) == null && !splitter.hasBareQuotes()) {
      return null;
    }
    return split(bytes, start, end, escape) == null ? null : split(bytes, start, end, quote);
  }

  private @Nullable Fault split(byte[] bytes, int start, int end, byte escapeUsed) {
    Fault fault = splitter.split(bytes, start, end, escapeUsed);
    return fault != null ? fault : count.check(splitter.count());
  }

  private boolean isPlain(byte[] bytes, int start, int end) {
    return start < end
        && !longSeparator
        && !splitter.isSpaced()
        && !splitter.hasBareQuotes()
        && ByteSearch.indexOf(bytes, start, end, escape) < 0
        && ByteSearch.indexOf(bytes, start, end, (byte) '\n', (byte) '\r') < 0;
  }
}

package dev.forager.format.delimited;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.row.FieldCount;
import dev.forager.format.row.SeparatedCount;
import org.jspecify.annotations.Nullable;

/** Splits a line or a struct into its declared fields, and converts those that are read. */
final class Fields {
  private final DelimitedSyntax syntax;
  private final byte[] separator;
  private final @Nullable FieldParser[] parsers;
  private final SeparatedCount count;
  private final int separatorsSought;
  private final int[] ends;

  Fields(
      DelimitedSyntax syntax,
      byte[] separator,
      @Nullable FieldParser[] parsers,
      FieldCount count,
      boolean lastTakesRest) {
    this.syntax = syntax;
    this.separator = separator;
    this.parsers = parsers;
    this.count = new SeparatedCount(count, separator);
    separatorsSought = lastTakesRest ? parsers.length - 1 : parsers.length;
    ends = new int[parsers.length + 1];
  }

  @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    // Split first: in a shifted line the count is the cause, and a bad value only the effect.
    int found = split(bytes, start, end);
    Fault fault = count.check(found);
    return fault != null ? fault : convert(bytes, start, found, row);
  }

  /** Fills the row from no text at all: an empty first field, and NULL for the others. */
  @Nullable Fault parseEmpty(byte[] bytes, int start, int row) {
    return convert(bytes, start, split(bytes, start, start), row);
  }

  @Nullable String explain(byte[] bytes, int start, int end) {
    int found = split(bytes, start, end);
    if (found > parsers.length) {
      int at = syntax.find(bytes, ends[found - 2] + separator.length, end, separator);
      for (; at < end; found++) {
        at = syntax.find(bytes, at + separator.length, end, separator);
      }
    }
    return count.explain(found);
  }

  /** Counts the fields, up to one more than are declared. */
  private int split(byte[] bytes, int start, int end) {
    int from = start;
    for (int field = 0; field < separatorsSought; field++) {
      int at = syntax.find(bytes, from, end, separator);
      ends[field] = at;
      if (at == end) {
        return field + 1;
      }
      from = at + separator.length;
    }
    ends[separatorsSought] = end;
    return separatorsSought + 1;
  }

  private @Nullable Fault convert(byte[] bytes, int start, int found, int row) {
    int from = start;
    for (int field = 0; field < parsers.length; field++) {
      FieldParser parser = parsers[field];
      if (parser != null && field >= found) {
        parser.setNull(row);
      } else if (parser != null) {
        Fault fault = syntax.read(parser, bytes, from, ends[field], row);
        if (fault != null) {
          return fault;
        }
      }
      from = ends[field] + separator.length;
    }
    return null;
  }
}

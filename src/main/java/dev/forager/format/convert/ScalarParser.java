package dev.forager.format.convert;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * A type that is not a string. A subclass reads its plain spelling in {@code parse} itself, so that
 * a field costs one virtual call, and passes any other to {@link #tolerate}.
 */
abstract class ScalarParser extends FieldParser {
  final Fault invalid;
  private final boolean plainOnly;

  ScalarParser(ColumnVector vector, ScalarParsers conversions, Fault invalid) {
    super(vector);
    this.invalid = invalid;
    this.plainOnly = conversions.plainOnly();
  }

  /** Converts any spelling. The text has no spaces around it, and does not mean NULL. */
  abstract @Nullable Fault convert(byte[] bytes, int start, int end, int row);

  final @Nullable Fault tolerate(byte[] bytes, int start, int end, int row) {
    if (plainOnly) {
      return invalid;
    }
    int from = start;
    int to = end;
    while (from < to && Spellings.isSpace(bytes[from])) {
      from++;
    }
    while (from < to && Spellings.isSpace(bytes[to - 1])) {
      to--;
    }
    if (Spellings.meansNull(bytes, from, to)) {
      setNull(row);
      return null;
    }
    return convert(bytes, from, to, row);
  }
}

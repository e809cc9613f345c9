package dev.forager.format.convert;

import dev.forager.format.Fault;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** Dates. As in Hive, a time may follow, and the date is the one written. */
final class DateParser extends ScalarParser {
  private final LongColumnVector vector;
  private final DateTimeText text = new DateTimeText();

  DateParser(LongColumnVector vector, ScalarParsers conversions, Faults faults) {
    super(
        vector,
        conversions,
        faults.invalid("declare a timestamp with 'timestamp.formats', or a string"));
    this.vector = vector;
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    if (!text.readPlainDate(bytes, start, end)) {
      return tolerate(bytes, start, end, row);
    }
    set(row);
    return null;
  }

  @Override
  @Nullable Fault convert(byte[] bytes, int start, int end, int row) {
    if (!text.read(bytes, start, end)) {
      return invalid;
    }
    set(row);
    return null;
  }

  private void set(int row) {
    vector.isNull[row] = false;
    vector.vector[row] = text.epochDay();
  }
}

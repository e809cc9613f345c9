package dev.forager.format.convert;

import dev.forager.format.Fault;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** True and false, in any case. */
final class BooleanParser extends ScalarParser {
  private final LongColumnVector vector;
  private final boolean shortBooleans;

  BooleanParser(LongColumnVector vector, ScalarParsers conversions, Faults faults) {
    super(
        vector,
        conversions,
        faults.invalid(
            "declare a string, or SET "
                + ScalarParsers.SHORT_BOOLEANS
                + "=true for 1, 0, t and f"));
    this.vector = vector;
    shortBooleans = conversions.shortBooleans();
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    return readWord(bytes, start, end, row) ? null : tolerate(bytes, start, end, row);
  }

  @Override
  @Nullable Fault convert(byte[] bytes, int start, int end, int row) {
    if (shortBooleans && end - start == 1) {
      int choice = "0fF1tT".indexOf(bytes[start]);
      set(row, choice >= 3);
      return choice < 0 ? invalid : null;
    }
    return readWord(bytes, start, end, row) ? null : invalid;
  }

  private boolean readWord(byte[] bytes, int start, int end, int row) {
    boolean value = Spellings.isWord(bytes, start, end, "true");
    set(row, value);
    return value || Spellings.isWord(bytes, start, end, "false");
  }

  private void set(int row, boolean value) {
    vector.isNull[row] = false;
    vector.vector[row] = value ? 1 : 0;
  }
}

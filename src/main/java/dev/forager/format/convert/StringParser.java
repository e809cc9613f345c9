package dev.forager.format.convert;

import dev.forager.bytes.ByteSearch;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/** Strings, which stay where they are in the line. */
final class StringParser extends FieldParser {
  private final BytesColumnVector vector;
  private final Fault encoding;

  StringParser(BytesColumnVector vector, Faults faults) {
    super(vector);
    this.vector = vector;
    this.encoding = faults.encoding();
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    vector.isNull[row] = false;
    vector.setRef(row, bytes, start, end - start);
    return ByteSearch.isUtf8(bytes, start, end) ? null : encoding;
  }

  @Override
  public @Nullable Fault parseCopy(byte[] bytes, int start, int end, int row) {
    if (!ByteSearch.isUtf8(bytes, start, end)) {
      return encoding;
    }
    vector.isNull[row] = false;
    vector.setVal(row, bytes, start, end - start);
    return null;
  }
}

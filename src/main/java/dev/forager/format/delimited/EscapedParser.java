package dev.forager.format.delimited;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A string under {@code ESCAPED BY}: an escaped n or r is a line break, any other byte itself. */
final class EscapedParser extends FieldParser {
  private final byte escape;
  private final FieldParser strings;
  private final Buffer unescaped = new Buffer();

  EscapedParser(ColumnVector vector, byte escape, FieldParser strings) {
    super(vector);
    this.escape = escape;
    this.strings = strings;
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    // An escape in the last place has nothing to escape, and stays.
    int at = ByteSearch.indexOf(bytes, start, end - 1, escape);
    if (at < 0) {
      return strings.parse(bytes, start, end, row);
    }
    unescaped.clear();
    int from = start;
    while (at >= 0) {
      unescaped.writeRange(bytes, from, at);
      byte next = bytes[at + 1];
      unescaped.write(next == 'n' ? '\n' : next == 'r' ? '\r' : next);
      from = at + 2;
      at = ByteSearch.indexOf(bytes, from, end - 1, escape);
    }
    unescaped.writeRange(bytes, from, end);
    return strings.parseCopy(unescaped.array(), 0, unescaped.length(), row);
  }
}

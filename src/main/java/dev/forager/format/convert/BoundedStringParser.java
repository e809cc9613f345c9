package dev.forager.format.convert;

import dev.forager.bytes.ByteSearch;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.jspecify.annotations.Nullable;

/** Char and varchar. A char is kept without its padding, as Hive's vectors keep it. */
final class BoundedStringParser extends FieldParser {
  private final StringParser strings;
  private final int maxCharacters;
  private final boolean padded;
  private final Fault tooLong;

  BoundedStringParser(BytesColumnVector vector, BaseCharTypeInfo type, Faults faults) {
    super(vector);
    strings = new StringParser(vector, faults);
    maxCharacters = type.getLength();
    padded = type instanceof CharTypeInfo;
    tooLong = faults.of("too long for " + type, "declare " + faults.column() + " as a string");
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    int to = unpadded(bytes, start, end);
    return isTooLong(bytes, start, to) ? tooLong : strings.parse(bytes, start, to, row);
  }

  @Override
  public @Nullable Fault parseCopy(byte[] bytes, int start, int end, int row) {
    int to = unpadded(bytes, start, end);
    return isTooLong(bytes, start, to) ? tooLong : strings.parseCopy(bytes, start, to, row);
  }

  private int unpadded(byte[] bytes, int start, int end) {
    int to = end;
    while (padded && to > start && bytes[to - 1] == ' ') {
      to--;
    }
    return to;
  }

  private boolean isTooLong(byte[] bytes, int start, int end) {
    if (end - start <= maxCharacters) {
      return false;
    }
    int characters = 0;
    for (int at = start; at < end; at++) {
      characters += (bytes[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    // In the wrong charset the count means nothing, and the charset is the fault to name.
    return characters > maxCharacters && ByteSearch.isUtf8(bytes, start, end);
  }
}

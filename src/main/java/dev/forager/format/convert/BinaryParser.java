package dev.forager.format.convert;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import java.util.Arrays;
import java.util.Base64;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/** Binary values, as they stand or in Base64. */
final class BinaryParser extends FieldParser {
  private final BytesColumnVector vector;
  private final ScalarParsers.BinaryEncoding encoding;
  private final boolean plainOnly;
  private final Fault invalid;

  BinaryParser(BytesColumnVector vector, ScalarParsers conversions, Faults faults) {
    super(vector);
    this.vector = vector;
    encoding = conversions.binary();
    plainOnly = conversions.plainOnly();
    invalid = faults.of("not Base64", "set 'json.binary.format'='rawstring', or declare a string");
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    if (plainOnly) {
      return invalid;
    }
    vector.isNull[row] = false;
    if (encoding != ScalarParsers.BinaryEncoding.RAW && isBase64(bytes, start, end)) {
      byte[] decoded = Base64.getDecoder().decode(Arrays.copyOfRange(bytes, start, end));
      vector.setRef(row, decoded, 0, decoded.length);
      return null;
    }
    vector.setVal(row, bytes, start, end - start);
    return encoding == ScalarParsers.BinaryEncoding.BASE64 ? invalid : null;
  }

  /** Whether the JDK's decoder takes the text. Asking it would cost an exception a field. */
  private static boolean isBase64(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isBase64(bytes[at])) {
      at++;
    }
    int inLastUnit = (at - start) % 4;
    if (at == end) {
      return inLastUnit != 1;
    }
    return inLastUnit >= 2
        && end - at == 4 - inLastUnit
        && bytes[at] == '='
        && bytes[end - 1] == '=';
  }

  private static boolean isBase64(byte value) {
    int lower = value | 0x20;
    return (lower >= 'a' && lower <= 'z')
        || Spellings.isDigit(value)
        || value == '+'
        || value == '/';
  }
}

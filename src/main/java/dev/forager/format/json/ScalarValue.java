package dev.forager.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/** A scalar that is not text. It may come as a JSON string, as in {@code "12"}. */
final class ScalarValue extends JsonValue {
  private static final int LONG_DIGITS = 19;

  private final ColumnVector vector;
  private final FieldParser parser;
  private final boolean lenient;
  private final boolean isBoolean;

  /** The width of a whole-number type; 0 for any other. */
  private final int bits;

  ScalarValue(
      ColumnVector vector,
      PrimitiveTypeInfo type,
      FieldParser parser,
      Dialect dialect,
      Fault wrongShape) {
    super(vector, wrongShape);
    this.vector = vector;
    this.parser = parser;
    lenient = dialect.lenient();
    isBoolean = type.getTypeName().equals("boolean");
    bits =
        switch (type.getPrimitiveCategory()) {
          case BYTE -> Byte.SIZE;
          case SHORT -> Short.SIZE;
          case INT -> Integer.SIZE;
          case LONG -> Long.SIZE;
          default -> 0;
        };
  }

  @Override
  @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException {
    if (token == JsonToken.VALUE_NULL || token.isStructStart()) {
      return readMisfit(tokens, token, row);
    }
    tokens.readText();
    Fault fault = tokens.parseText(parser, row);
    if (fault != null && token.isNumeric()) {
      fault = readNumber(tokens, row, fault);
    }
    if (fault != null && lenient) {
      setNull(row);
      return null;
    }
    return fault;
  }

  /** Takes the numbers that fit the column although their text would not, such as {@code 1.5E3}. */
  private @Nullable Fault readNumber(JsonTokens tokens, int row, Fault fault) throws IOException {
    if (isBoolean && tokens.getText().matches("[01]")) {
      return set(row, tokens.getIntValue());
    }
    if (bits == 0) {
      return fault;
    }
    if (lenient) {
      int spare = Long.SIZE - bits;
      return set(row, (tokens.getNumberValue().longValue() << spare) >> spare);
    }
    BigDecimal number = JsonNumbers.exact(tokens.getText());
    if (number == null || number.scale() > 0 || number.precision() - number.scale() > LONG_DIGITS) {
      return fault;
    }
    byte[] digits = number.toPlainString().getBytes(UTF_8);
    return parser.parse(digits, 0, digits.length, row);
  }

  private @Nullable Fault set(int row, long value) {
    vector.isNull[row] = false;
    ((LongColumnVector) vector).vector[row] = value;
    return null;
  }
}

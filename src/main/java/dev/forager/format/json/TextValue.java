package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.bytes.Buffer;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A string, which takes any JSON value: an object or an array becomes its compact text. */
final class TextValue extends JsonValue {
  private static final String SHORT_ESCAPES = "\"\\\b\f\n\r\t";
  private static final String ESCAPE_LETTERS = "\"\\bfnrt";

  private final FieldParser parser;
  private final boolean stringifies;
  private final boolean lowersKeys;
  private final Buffer text = new Buffer();

  TextValue(ColumnVector vector, FieldParser parser, Dialect dialect, Fault wrongShape) {
    super(vector, wrongShape);
    this.parser = parser;
    stringifies = dialect.stringifies();
    lowersKeys = dialect.lowersKeys();
  }

  @Override
  @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException {
    if (token == JsonToken.VALUE_STRING) {
      tokens.readText();
      return tokens.parseText(parser, row);
    }
    if (token == JsonToken.VALUE_NULL || (token.isStructStart() && !stringifies)) {
      return readMisfit(tokens, token, row);
    }
    text.clear();
    appendValue(tokens, token);
    return parser.parseCopy(text.array(), 0, text.length(), row);
  }

  private void appendValue(JsonTokens tokens, JsonToken first) throws IOException {
    int depth = 0;
    boolean afterValue = false;
    for (JsonToken token = first; ; token = tokens.nextToken()) {
      if (afterValue && !token.isStructEnd()) {
        text.write(',');
      }
      appendToken(tokens, token);
      afterValue = token.isScalarValue() || token.isStructEnd();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth == 0) {
        return;
      }
    }
  }

  private void appendToken(JsonTokens tokens, JsonToken token) throws IOException {
    tokens.readText();
    if (token.isNumeric()) {
      JsonNumbers.append(tokens.textBytes(), tokens.textStart(), tokens.textEnd(), token, text);
    } else if (token == JsonToken.VALUE_STRING) {
      appendQuoted(tokens.textBytes(), tokens.textStart(), tokens.textEnd());
    } else if (token == JsonToken.FIELD_NAME) {
      appendKey(tokens.textBytes(), tokens.textStart(), tokens.textEnd());
      text.write(':');
    } else {
      text.writeRange(tokens.textBytes(), tokens.textStart(), tokens.textEnd());
    }
  }

  private void appendKey(byte[] bytes, int start, int end) {
    byte[] lowered = lowersKeys ? KeyCase.lowered(bytes, start, end) : null;
    if (lowered == null) {
      appendQuoted(bytes, start, end);
    } else {
      appendQuoted(lowered, 0, lowered.length);
    }
  }

  private void appendQuoted(byte[] bytes, int start, int end) {
    int from = start;
    text.write('"');
    for (int at = from; at < end; at++) {
      int next = bytes[at] & 0xFF;
      if (next < ' ' || next == '"' || next == '\\') {
        text.writeRange(bytes, from, at);
        appendEscape(next);
        from = at + 1;
      }
    }
    text.writeRange(bytes, from, end);
    text.write('"');
  }

  private void appendEscape(int character) {
    int known = SHORT_ESCAPES.indexOf(character);
    text.write('\\');
    if (known >= 0) {
      text.write(ESCAPE_LETTERS.charAt(known));
    } else {
      "u%04X".formatted(character).chars().forEach(text::write);
    }
  }
}

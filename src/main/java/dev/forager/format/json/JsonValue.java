package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.Spellings;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Reads one JSON value into the vector that it was made for. */
abstract class JsonValue {
  private final ColumnVector vector;
  private final Fault wrongShape;

  JsonValue(ColumnVector vector, Fault wrongShape) {
    this.vector = vector;
    this.wrongShape = wrongShape;
  }

  /**
   * Sets {@code row} from the value that {@code token}, the last one read, begins.
   *
   * @return null, with the value read to its end; or what is wrong
   */
  abstract @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException;

  final void setNull(int row) {
    FieldParser.setNull(vector, row);
  }

  final boolean isNull(int row) {
    return vector.isNull[row];
  }

  /** Reads a value of another shape than the declared one, which is good only if it means NULL. */
  final @Nullable Fault readMisfit(JsonTokens tokens, JsonToken token, int row) throws IOException {
    if (token.isScalarValue()) {
      tokens.readText();
      if (Spellings.meansNull(tokens.textBytes(), tokens.textStart(), tokens.textEnd())) {
        setNull(row);
        return null;
      }
    }
    return wrongShape;
  }
}

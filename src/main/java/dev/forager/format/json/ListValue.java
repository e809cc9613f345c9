package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.format.Fault;
import dev.forager.format.row.Children;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** An array. For OpenX, any other value is an array of one. */
final class ListValue extends JsonValue {
  private final ListColumnVector list;
  private final JsonValue elements;
  private final boolean wrapsLoneValue;

  ListValue(ListColumnVector list, JsonValue elements, Dialect dialect, Fault wrongShape) {
    super(list, wrongShape);
    this.list = list;
    this.elements = elements;
    wrapsLoneValue = dialect.openX();
  }

  @Override
  @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException {
    if (token != JsonToken.START_ARRAY) {
      return wrapsLoneValue ? readLone(tokens, token, row) : readMisfit(tokens, token, row);
    }
    Children.begin(list, row);
    for (JsonToken next = tokens.nextToken();
        next != JsonToken.END_ARRAY;
        next = tokens.nextToken()) {
      Fault fault = elements.read(tokens, next, Children.add(list, row));
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  private @Nullable Fault readLone(JsonTokens tokens, JsonToken token, int row) throws IOException {
    Children.begin(list, row);
    int index = Children.add(list, row);
    Fault fault = elements.read(tokens, token, index);
    if (fault == null && elements.isNull(index)) {
      list.childCount--;
      setNull(row);
    }
    return fault;
  }
}

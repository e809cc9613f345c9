package dev.forager.exec.builtin.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.forager.exec.call.KernelCall;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFJSONTuple;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * {@code json_tuple} for distinct, constant keys. It streams through the text, where Hive builds
 * all of it as maps. What is not a well-formed object is left to Hive.
 */
public final class JsonTuple extends GenericUDTFJSONTuple {
  private final JsonText json = new JsonText();
  private final List<String> keys;
  private final @Nullable Text[] values;

  private JsonTuple(List<String> keys) {
    this.keys = keys;
    this.values = new Text[keys.size()];
  }

  /** This version in place of Hive's where the call suits it, or else the given function. */
  public static GenericUDTF replacing(GenericUDTF function, KernelCall call) {
    List<String> keys =
        IntStream.range(1, call.size())
            .mapToObj(call::text)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return function.getClass() == GenericUDTFJSONTuple.class && keys.size() == call.size() - 1
        ? new JsonTuple(keys)
        : function;
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    if (arguments[0] instanceof Text text && read(text)) {
      forward(values);
    } else {
      super.process(arguments);
    }
  }

  private boolean read(Text text) {
    if (text.getLength() == 0 || text.getBytes()[0] != '{') {
      return false;
    }
    Arrays.fill(values, null);
    try (JsonParser parser = json.parser(text.getBytes(), 0, text.getLength())) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        int wanted = keys.indexOf(parser.currentName());
        parser.nextToken();
        if (wanted < 0) {
          parser.skipChildren();
        } else {
          String value = json.value(parser);
          values[wanted] = value == null ? null : new Text(value);
        }
      }
      return true;
    } catch (IOException malformed) {
      return false;
    }
  }
}

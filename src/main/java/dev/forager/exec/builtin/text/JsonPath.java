package dev.forager.exec.builtin.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * {@code get_json_object} for a constant path of keys and indexes. It streams through the text,
 * where Hive builds all of it as maps. Keys may be in any script, where Hive's must be ASCII.
 */
public final class JsonPath implements TextFunction {
  private static final Pattern STEP =
      Pattern.compile("\\.([\\p{L}\\p{M}\\p{N}_:\\- ]+)|\\[(\\d{1,9})]");

  /** A key, or if that is null, an index. */
  private record Step(@Nullable String key, int index) {}

  private final JsonText json = new JsonText();
  private final List<Step> steps;
  private @Nullable String found;

  /** Hive takes a key of an array for that key of each element. */
  private boolean metKeyOfArray;

  private JsonPath(List<Step> steps) {
    this.steps = steps;
  }

  public static @Nullable TextFunction of(KernelCall call) {
    String path = call.text(1);
    if (path == null
        || call.kind(0) != TypeKind.STRING
        || !(path.startsWith("$.") || path.startsWith("$["))) {
      return null;
    }
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(path);
    for (int at = 1; at < path.length(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        return null;
      }
      steps.add(
          new Step(step.group(1), step.group(2) == null ? 0 : Integer.parseInt(step.group(2))));
    }
    return new JsonPath(steps);
  }

  @Override
  public boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row) {
    if (start == end || bytes[start] != (steps.get(0).key() == null ? '[' : '{')) {
      return false;
    }
    found = null;
    metKeyOfArray = false;
    try (JsonParser parser = json.parser(bytes, start, end)) {
      parser.nextToken();
      follow(parser, 0);
    } catch (IOException malformed) {
      return false;
    }
    if (metKeyOfArray) {
      return false;
    }
    if (found == null) {
      Vectors.setNull(out, row);
    } else {
      Cells.setText(out, row, found);
    }
    return true;
  }

  /** Reads the current value to its end, because a later duplicate key or an error changes all. */
  private void follow(JsonParser parser, int depth) throws IOException {
    found = null;
    if (depth == steps.size()) {
      found = json.value(parser);
      return;
    }
    Step step = steps.get(depth);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT && step.key() != null) {
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        boolean wanted = parser.currentName().equals(step.key());
        parser.nextToken();
        followIf(wanted, parser, depth);
      }
    } else if (token == JsonToken.START_ARRAY && step.key() == null) {
      for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
        followIf(i == step.index(), parser, depth);
      }
    } else {
      metKeyOfArray |= token == JsonToken.START_ARRAY;
      parser.skipChildren();
    }
  }

  private void followIf(boolean wanted, JsonParser parser, int depth) throws IOException {
    if (wanted) {
      follow(parser, depth + 1);
    } else {
      parser.skipChildren();
    }
  }
}

package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.Faults;
import dev.forager.format.convert.MapEntries;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/** A map, from an object. Keys keep their case, and the last of equal keys counts. */
final class MapValue extends JsonValue {
  private final MapColumnVector map;
  private final MapEntries entries;
  private final FieldParser keys;
  private final JsonValue values;
  private final Fault nullKey;

  MapValue(
      MapColumnVector map, FieldParser keys, JsonValue values, Faults faults, Fault wrongShape) {
    super(map, wrongShape);
    this.map = map;
    this.entries = new MapEntries(map);
    this.keys = keys;
    this.values = values;
    nullKey = faults.nullKey();
  }

  @Override
  @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException {
    if (token != JsonToken.START_OBJECT) {
      return readMisfit(tokens, token, row);
    }
    entries.begin(row);
    Fault fault = null;
    while (fault == null && tokens.nextFieldName() != null) {
      fault = entry(tokens);
    }
    return fault;
  }

  private @Nullable Fault entry(JsonTokens tokens) throws IOException {
    int index = entries.next();
    tokens.readText();
    Fault fault = tokens.parseText(keys, index);
    if (fault != null) {
      return fault;
    }
    return map.keys.isNull[index]
        ? nullKey
        : values.read(tokens, tokens.nextToken(), entries.add());
  }
}

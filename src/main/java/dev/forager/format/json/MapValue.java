package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.Faults;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.format.row.MapEntries;
import dev.forager.plan.Setting;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** A map, from an object. The last of equal keys counts. */
final class MapValue extends JsonValue {
  private final MapColumnVector map;
  private final MapEntries entries;
  private final FieldParser keys;
  private final JsonValue values;
  private final boolean lowersKeys;
  private final boolean lenient;
  private final Fault nullKey;
  private final Fault keysClash;
  private boolean hasLoweredKey;

  MapValue(
      MapColumnVector map,
      TypeInfo keyType,
      JsonValue values,
      Dialect dialect,
      Faults faults,
      Fault wrongShape) {
    super(map, wrongShape);
    this.map = map;
    this.entries = new MapEntries(map);
    this.keys = dialect.conversions().scalar(faults.column(), keyType, map.keys);
    this.values = values;
    // Base64 and times are read as they are spelled.
    this.lowersKeys = dialect.lowersKeys() && ScalarParsers.isText(keyType);
    this.lenient = dialect.lenient();
    nullKey = faults.nullKey();
    keysClash =
        faults.of(
            "two map keys are equal in lower case",
            "set the table property '" + Setting.JSON_KEEP_CASE + "'='true'");
  }

  @Override
  @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException {
    if (token != JsonToken.START_OBJECT) {
      return readMisfit(tokens, token, row);
    }
    entries.begin(row);
    hasLoweredKey = false;
    Fault fault = null;
    while (fault == null && tokens.nextFieldName() != null) {
      fault = entry(tokens);
    }
    return fault;
  }

  private @Nullable Fault entry(JsonTokens tokens) throws IOException {
    int index = entries.next();
    tokens.readText();
    byte[] lowered =
        lowersKeys
            ? KeyCase.lowered(tokens.textBytes(), tokens.textStart(), tokens.textEnd())
            : null;
    hasLoweredKey |= lowered != null;
    Fault fault =
        lowered == null
            ? tokens.parseText(keys, index)
            : keys.parse(lowered, 0, lowered.length, index);
    if (fault != null) {
      return fault;
    }
    if (map.keys.isNull[index]) {
      return nullKey;
    }
    int entry = entries.add();
    return entry != index && hasLoweredKey && !lenient
        ? keysClash
        : values.read(tokens, tokens.nextToken(), entry);
  }
}

package dev.forager.format.delimited;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.row.MapEntries;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/** A map. As in Hive, a key without a value maps to NULL, and the first of equal keys counts. */
final class MapParser extends FieldParser {
  private final MapColumnVector map;
  private final MapEntries entries;
  private final DelimitedSyntax syntax;
  private final byte[] entrySeparator;
  private final byte[] keySeparator;
  private final FieldParser keys;
  private final FieldParser values;
  private final Fault nullKey;

  MapParser(
      MapColumnVector map,
      DelimitedSyntax syntax,
      byte[] entrySeparator,
      byte[] keySeparator,
      FieldParser keys,
      FieldParser values,
      Fault nullKey) {
    super(map);
    this.map = map;
    this.entries = new MapEntries(map);
    this.syntax = syntax;
    this.entrySeparator = entrySeparator;
    this.keySeparator = keySeparator;
    this.keys = keys;
    this.values = values;
    this.nullKey = nullKey;
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    entries.begin(row);
    Fault fault = null;
    for (int from = start; start < end && from <= end && fault == null; ) {
      int to = syntax.find(bytes, from, end, entrySeparator);
      fault = entry(bytes, from, to);
      from = to + entrySeparator.length;
    }
    return fault;
  }

  private @Nullable Fault entry(byte[] bytes, int start, int end) {
    int keyEnd = syntax.find(bytes, start, end, keySeparator);
    int index = entries.next();
    Fault fault = syntax.read(keys, bytes, start, keyEnd, index);
    if (fault != null) {
      return fault;
    }
    if (map.keys.isNull[index]) {
      map.keys.isNull[index] = false;
      return keyEnd == end ? null : nullKey;
    }
    if (entries.add() != index) {
      return null;
    }
    if (keyEnd == end) {
      values.setNull(index);
      return null;
    }
    return syntax.read(values, bytes, keyEnd + keySeparator.length, end, index);
  }
}

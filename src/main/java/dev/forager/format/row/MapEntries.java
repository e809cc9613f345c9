package dev.forager.format.row;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;

/** Adds entries to a map, one row at a time, so that no key occurs twice in a row. */
public final class MapEntries {
  /** Up to this many keys, comparing with each is quicker than hashing. */
  private static final int FEW = 32;

  private final MapColumnVector map;
  private final Map<Object, Integer> indexes = new HashMap<>();
  private int row;
  private int hashed;

  public MapEntries(MapColumnVector map) {
    this.map = map;
  }

  public void begin(int row) {
    Children.begin(map, row);
    this.row = row;
    hashed = map.childCount;
    indexes.clear();
  }

  /** The index at which the caller writes the next key, before it calls {@link #add}. */
  public int next() {
    Vectors.reserve(map.keys, map.childCount + 1);
    Vectors.reserve(map.values, map.childCount + 1);
    return map.childCount;
  }

  /** The index of the entry with the key just written: {@link #next} if the key is new. */
  public int add() {
    int index = find(map.childCount);
    if (index == map.childCount) {
      map.childCount++;
      map.lengths[row]++;
    }
    return index;
  }

  private int find(int index) {
    if (map.lengths[row] <= FEW && map.keys instanceof BytesColumnVector keys) {
      int other = (int) map.offsets[row];
      while (other < index && !same(keys, other, index)) {
        other++;
      }
      return other;
    }
    for (; hashed < index; hashed++) {
      indexes.put(key(hashed), hashed);
    }
    return indexes.getOrDefault(key(index), index);
  }

  private static boolean same(BytesColumnVector keys, int one, int other) {
    int length = keys.length[one];
    return length == keys.length[other]
        && Arrays.equals(
            keys.vector[one],
            keys.start[one],
            keys.start[one] + length,
            keys.vector[other],
            keys.start[other],
            keys.start[other] + length);
  }

  private Object key(int index) {
    if (map.keys instanceof BytesColumnVector keys) {
      return new String(keys.vector[index], keys.start[index], keys.length[index], ISO_8859_1);
    }
    if (map.keys instanceof LongColumnVector keys) {
      return keys.vector[index];
    }
    StringBuilder text = new StringBuilder();
    map.keys.stringifyValue(text, index);
    return text.toString();
  }
}

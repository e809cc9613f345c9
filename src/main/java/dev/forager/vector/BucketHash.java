package dev.forager.vector;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hive.common.util.Murmur3;

/**
 * The bucket that Hive gives a row. Whole numbers, dates and strings are hashed in their vectors,
 * and other types as objects, by Hive's own code. An instance serves one thread.
 */
public final class BucketHash {
  private interface KeyHash {
    int of(ColumnVector vector, int slot);
  }

  private final KeyHash[] hashes;
  private final ByteBuffer scratch = ByteBuffer.allocate(Long.BYTES);

  /** The version is a table's {@code bucketing_version}: 1 for Java's hash, or 2 for Murmur3. */
  public BucketHash(List<TypeInfo> types, int version) {
    if (version != 1 && version != 2) {
      throw new IllegalArgumentException("There is no bucketing version " + version);
    }
    hashes =
        types.stream()
            .map(type -> version == 1 ? first(type) : second(type))
            .toArray(KeyHash[]::new);
  }

  /**
   * The row's bucket, counted from 0.
   *
   * @param keys one vector for each of the types
   * @param row the row's position in the vectors
   */
  public int bucket(ColumnVector[] keys, int row, int count) {
    int hash = 0;
    for (int i = 0; i < hashes.length; i++) {
      ColumnVector key = keys[i];
      hash = 31 * hash + (Vectors.isNull(key, row) ? 0 : hashes[i].of(key, Vectors.slot(key, row)));
    }
    return (hash & Integer.MAX_VALUE) % count;
  }

  private static KeyHash first(TypeInfo type) {
    ValueReader values = ValueReader.of(type);
    ObjectInspector inspector = values.inspector();
    KeyHash hive =
        (vector, slot) -> ObjectInspectorUtils.hashCode(values.read(vector, slot), inspector);
    if (!(type instanceof PrimitiveTypeInfo primitive)) {
      return hive;
    }
    return switch (primitive.getPrimitiveCategory()) {
      case BOOLEAN, BYTE, SHORT, INT, DATE -> (vector, slot) -> (int) whole(vector, slot);
      case LONG -> (vector, slot) -> Long.hashCode(whole(vector, slot));
      case STRING -> (vector, slot) -> polynomial(0, (BytesColumnVector) vector, slot);
      case VARCHAR, BINARY -> (vector, slot) -> polynomial(1, (BytesColumnVector) vector, slot);
      default -> hive;
    };
  }

  private KeyHash second(TypeInfo type) {
    ValueReader values = ValueReader.of(type);
    ObjectInspector inspector = values.inspector();
    KeyHash hive =
        (vector, slot) ->
            ObjectInspectorUtils.hashCodeMurmur(values.read(vector, slot), inspector, scratch);
    if (!(type instanceof PrimitiveTypeInfo primitive)) {
      return hive;
    }
    return switch (primitive.getPrimitiveCategory()) {
      case BOOLEAN, BYTE -> (vector, slot) -> (int) whole(vector, slot);
      case SHORT -> (vector, slot) -> murmur(whole(vector, slot), Short.BYTES);
      case INT, DATE -> (vector, slot) -> murmur(whole(vector, slot), Integer.BYTES);
      case LONG -> (vector, slot) -> murmur(whole(vector, slot), Long.BYTES);
      case STRING, VARCHAR, BINARY -> (vector, slot) -> murmur((BytesColumnVector) vector, slot);
      default -> hive;
    };
  }

  private static long whole(ColumnVector vector, int slot) {
    return ((LongColumnVector) vector).vector[slot];
  }

  private static int polynomial(int seed, BytesColumnVector text, int slot) {
    int hash = seed;
    for (int i = 0; i < text.length[slot]; i++) {
      hash = 31 * hash + text.vector[slot][text.start[slot] + i];
    }
    return hash;
  }

  /** Hashes the number's last bytes, the highest first. */
  private int murmur(long number, int bytes) {
    scratch.putLong(0, number);
    return Murmur3.hash32(scratch.array(), Long.BYTES - bytes, bytes, Murmur3.DEFAULT_SEED);
  }

  private static int murmur(BytesColumnVector text, int slot) {
    return Murmur3.hash32(
        text.vector[slot], text.start[slot], text.length[slot], Murmur3.DEFAULT_SEED);
  }
}

package dev.forager.exec.kernel;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteTable;
import dev.forager.exec.spill.RowBytes;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * A {@link ByteTable} whose keys are rows of some scalar vectors. Values count as equal when their
 * bits are, and NULL equals NULL.
 */
public final class KeyTable {
  public static final int ABSENT = ByteTable.ABSENT;

  private static final int OVERHEAD_BYTES = 16;

  private final ByteTable table = new ByteTable();
  private final Buffer key = new Buffer();
  private long footprint;

  public static boolean holds(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        && !type.equals(TypeInfoFactory.intervalDayTimeTypeInfo);
  }

  public int size() {
    return table.size();
  }

  /** Roughly the memory that the keys take. */
  public long footprint() {
    return footprint;
  }

  public void clear() {
    table.clear();
    footprint = 0;
  }

  /** The number of the row's key, or {@link #ABSENT}. */
  public int find(ColumnVector[] vectors, int row) {
    encode(vectors, row);
    return table.find(key.array(), 0, key.length());
  }

  /** The number of the row's key, which is the {@link #size()} before this call if it is new. */
  public int add(ColumnVector[] vectors, int row) {
    encode(vectors, row);
    int next = table.size();
    int number = table.add(key.array(), 0, key.length());
    if (number == next) {
      footprint += key.length() + OVERHEAD_BYTES;
    }
    return number;
  }

  private void encode(ColumnVector[] vectors, int row) {
    key.clear();
    for (ColumnVector vector : vectors) {
      RowBytes.write(vector, row, key);
    }
  }
}

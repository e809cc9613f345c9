package dev.forager.exec.exchange;

import static java.util.Objects.requireNonNull;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.spill.KeyBytes;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowBytes;
import dev.forager.plan.stage.Packing;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * A batch that is filled from packed rows. It keeps a copy of their bytes, which its texts point
 * to.
 */
public final class UnpackedRows {
  /** Wide rows make a shorter batch. */
  private static final int MOST_BYTES = 1 << 20;

  private final Map<Integer, ColumnVector> byColumn = new HashMap<>();
  private final ColumnVector[] keys;
  private final ColumnVector[] payload;
  private final Buffer bytes = new Buffer();
  private final ByteReader reader = new ByteReader();
  private final int[] starts = new int[Vectors.BATCH_ROWS];
  private final int[] keyLengths = new int[Vectors.BATCH_ROWS];
  private int size;

  public UnpackedRows(Packing packing) {
    PackedLayout layout = new PackedLayout(packing);
    packing
        .carried()
        .forEach(column -> byColumn.put(column, create(packing.columns().get(column).type())));
    keys = new ColumnVector[layout.keys.size()];
    Arrays.setAll(
        keys,
        i ->
            layout.keys.get(i) < 0
                ? create(packing.keys().get(i).value().type())
                : vector(layout.keys.get(i)));
    payload = layout.payload.stream().map(this::vector).toArray(ColumnVector[]::new);
  }

  private static ColumnVector create(String type) {
    return Vectors.create(TypeInfoUtils.getTypeInfoFromTypeString(type));
  }

  public ColumnVector vector(int column) {
    return requireNonNull(byColumn.get(column), "a column that is read was not carried");
  }

  public int size() {
    return size;
  }

  public boolean isFull() {
    return size == Vectors.BATCH_ROWS || bytes.length() >= MOST_BYTES;
  }

  public void add(PackedRow row) {
    int start = bytes.length();
    bytes.writeRange(row.bytes(), row.keyStart(), row.end());
    starts[size] = start;
    keyLengths[size] = row.keyLength();
    reader.point(bytes.array(), start);
    for (ColumnVector vector : keys) {
      KeyBytes.read(reader, vector, size);
    }
    reader.point(bytes.array(), start + row.keyLength());
    for (ColumnVector vector : payload) {
      RowBytes.read(reader, vector, size);
    }
    size++;
  }

  /** Adds a row in which every column is NULL. */
  public void addNulls() {
    for (ColumnVector vector : keys) {
      Vectors.setNull(vector, size);
    }
    for (ColumnVector vector : payload) {
      Vectors.setNull(vector, size);
    }
    size++;
  }

  /** Points {@code view} at the key of one of the rows. */
  public PackedRow key(int row, PackedRow view) {
    view.point(bytes.array(), starts[row], 0, keyLengths[row], keyLengths[row]);
    return view;
  }

  public void clear() {
    for (ColumnVector vector : keys) {
      vector.reset();
    }
    for (ColumnVector vector : payload) {
      vector.reset();
    }
    bytes.clear();
    size = 0;
  }
}

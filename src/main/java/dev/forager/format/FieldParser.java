package dev.forager.format;

import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Converts one field's bytes to a value in the vector that it was made for. */
public abstract class FieldParser {
  private static final byte[] NO_BYTES = {};

  private final ColumnVector target;

  protected FieldParser(ColumnVector target) {
    this.target = target;
  }

  /**
   * Sets {@code row} from {@code bytes[start, end)}. The vector may keep pointing into the bytes.
   *
   * @return null for a good field; otherwise what is wrong, and the row is undefined
   */
  public abstract @Nullable Fault parse(byte[] bytes, int start, int end, int row);

  /** Like {@link #parse}, for a scalar whose bytes the caller is about to overwrite. */
  public @Nullable Fault parseCopy(byte[] bytes, int start, int end, int row) {
    return parse(bytes, start, end, row);
  }

  public final void setNull(int row) {
    setNull(target, row);
  }

  /** Makes a value NULL, leaving nothing stale under it for code that looks without asking. */
  public static void setNull(ColumnVector vector, int row) {
    Vectors.setNull(vector, row);
    if (vector instanceof BytesColumnVector text) {
      text.setRef(row, NO_BYTES, 0, 0);
    } else if (vector instanceof MultiValuedColumnVector collection) {
      collection.offsets[row] = collection.childCount;
      collection.lengths[row] = 0;
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        setNull(field, row);
      }
    }
  }
}

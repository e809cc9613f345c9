package dev.forager.exec.builtin.text;

import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.Vectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;

/** Puts a value into a char or varchar column. As in standard SQL, only spaces may be cut off. */
public final class BoundedText implements RowFunction {
  private static final int SHOWN_CHARS = 60;

  private final RowFunction toText;
  private final int maxCharacters;

  /** A vector holds a char without its padding. */
  private final boolean padded;

  /** {@code toText} is the cast to string, which must take every value. */
  public BoundedText(RowFunction toText, BaseCharTypeInfo type) {
    this.toText = toText;
    this.maxCharacters = type.getLength();
    this.padded = type instanceof CharTypeInfo;
  }

  @Override
  public boolean apply(ColumnVector[] arguments, int row, ColumnVector out) {
    toText.apply(arguments, row, out);
    if (Vectors.isNull(out, row)) {
      return true;
    }
    BytesColumnVector texts = (BytesColumnVector) out;
    byte[] bytes = texts.vector[row];
    int start = texts.start[row];
    int end = start + texts.length[row];
    int limit = Texts.advance(bytes, start, end, maxCharacters);
    while (end > (padded ? start : limit) && bytes[end - 1] == ' ') {
      end--;
    }
    if (end > limit) {
      throw new IllegalArgumentException(
          "'"
              + StringUtils.abbreviate(Cells.text(out, row), SHOWN_CHARS)
              + "' is too long. Give the column a wider type, or CAST the value to cut it.");
    }
    texts.length[row] = end - start;
    return true;
  }
}

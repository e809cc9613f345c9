package dev.forager.exec.call;

import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A function whose only argument that varies is its first, a text. */
public interface TextFunction extends RowFunction {
  /** As {@link RowFunction#apply}, for the text {@code bytes[start, end)}. */
  boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row);

  @Override
  default boolean apply(ColumnVector[] arguments, int row, ColumnVector out) {
    BytesColumnVector texts = (BytesColumnVector) arguments[0];
    int slot = Vectors.slot(texts, row);
    int start = texts.start[slot];
    return applyTo(texts.vector[slot], start, start + texts.length[slot], out, row);
  }

  /** The same as the inherited loop, with one virtual call for a row in place of two. */
  @Override
  default void applyAll(
      ColumnVector[] arguments, Positions rows, ColumnVector out, Positions left) {
    BytesColumnVector texts = (BytesColumnVector) arguments[0];
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      int slot = Vectors.slot(texts, row);
      int start = texts.start[slot];
      if (!applyTo(texts.vector[slot], start, start + texts.length[slot], out, row)) {
        left.add(row);
      }
    }
  }
}

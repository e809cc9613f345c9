package dev.forager.exec.kernel;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A column of a {@link Frame}. */
public interface Kernel {
  TypeInfo type();

  /**
   * A vector that holds the values of at least these rows, until the frame's next batch. It may be
   * repeating, and the caller changes nothing in it.
   */
  ColumnVector evaluate(Positions rows);

  /** Whether all rows of the current batch are known to have one value. It computes nothing. */
  boolean repeats();

  static ColumnVector[] evaluateAll(List<Kernel> kernels, Positions rows) {
    ColumnVector[] vectors = new ColumnVector[kernels.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = kernels.get(i).evaluate(rows);
    }
    return vectors;
  }
}

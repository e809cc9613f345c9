package dev.forager.exec.kernel;

import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A function of vectors, applied to one row at a time. One thread uses it. */
@FunctionalInterface
public interface RowFunction {
  /**
   * Sets {@code row} of {@code out} from that row of the arguments. The result may point at the
   * arguments' bytes.
   *
   * @return false, with nothing set, to leave an odd value to a more general function
   */
  boolean apply(ColumnVector[] arguments, int row, ColumnVector out);

  /** Applies it to each of the rows, and adds those that it leaves to {@code left}. */
  default void applyAll(
      ColumnVector[] arguments, Positions rows, ColumnVector out, Positions left) {
    for (int i = 0; i < rows.size(); i++) {
      if (!apply(arguments, rows.get(i), out)) {
        left.add(rows.get(i));
      }
    }
  }

  /** Whether it is called for NULL arguments too. If not, they give NULL. */
  default boolean takesNulls() {
    return false;
  }

  /** This function, with another for the values that it leaves. The other is made when needed. */
  default RowFunction orElse(Supplier<RowFunction> general) {
    return new Fallback(this, general);
  }
}

package dev.forager.query.kernel;

import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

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

  /** Whether it is called for NULL arguments too. If not, they give NULL. */
  default boolean takesNulls() {
    return false;
  }

  /** This function, with another for the values that it leaves. The other is made when needed. */
  default RowFunction orElse(Supplier<RowFunction> general) {
    RowFunction first = this;
    return new RowFunction() {
      private @Nullable RowFunction second;

      @Override
      public boolean apply(ColumnVector[] arguments, int row, ColumnVector out) {
        if (first.apply(arguments, row, out)) {
          return true;
        }
        if (second == null) {
          second = general.get();
        }
        return second.apply(arguments, row, out);
      }

      @Override
      public boolean takesNulls() {
        return first.takesNulls();
      }
    };
  }
}

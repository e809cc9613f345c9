package dev.forager.exec.kernel;

import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A function for ordinary values, and a general one that is made at the first odd value. */
final class Fallback implements RowFunction {
  private final RowFunction ordinary;
  private final Supplier<RowFunction> maker;
  private final Positions odd = new Positions();
  private @Nullable RowFunction general;

  Fallback(RowFunction ordinary, Supplier<RowFunction> maker) {
    this.ordinary = ordinary;
    this.maker = maker;
  }

  @Override
  public boolean apply(ColumnVector[] arguments, int row, ColumnVector out) {
    return ordinary.apply(arguments, row, out) || general().apply(arguments, row, out);
  }

  @Override
  public void applyAll(ColumnVector[] arguments, Positions rows, ColumnVector out, Positions left) {
    odd.clear();
    ordinary.applyAll(arguments, rows, out, odd);
    if (!odd.isEmpty()) {
      general().applyAll(arguments, odd, out, left);
    }
  }

  @Override
  public boolean takesNulls() {
    return ordinary.takesNulls();
  }

  private RowFunction general() {
    if (general == null) {
      general = maker.get();
    }
    return general;
  }
}

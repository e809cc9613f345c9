package dev.forager.exec.kernel;

import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A function applied to other kernels. */
public final class Application extends Computed {
  /** What may be assumed about a function's results. */
  public enum Purity {
    /** Equal arguments give equal results, and a call has no other effect. */
    PURE,
    /** It may keep state between rows, so it is called for each of them. */
    STATEFUL
  }

  private final String name;
  private final RowFunction function;
  private final List<Kernel> arguments;
  private final Purity purity;
  private final Positions withoutNulls = new Positions();
  private final Positions left = new Positions();

  public Application(
      Frame frame,
      TypeInfo type,
      String name,
      RowFunction function,
      List<Kernel> arguments,
      Purity purity) {
    super(frame, type);
    this.name = name;
    this.function = function;
    this.arguments = arguments;
    this.purity = purity;
  }

  @Override
  boolean inputsRepeat() {
    return purity == Purity.PURE && allRepeat(arguments);
  }

  @Override
  void compute(Positions rows, ColumnVector out) {
    ColumnVector[] vectors = Kernel.evaluateAll(arguments, rows);
    ColumnVector[] nullable =
        Arrays.stream(vectors)
            .filter(vector -> !vector.noNulls && !function.takesNulls())
            .toArray(ColumnVector[]::new);
    Positions present = nullable.length == 0 ? rows : setNulls(nullable, rows, out);
    try {
      function.applyAll(vectors, present, out, left);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      throw new FunctionFailure(name, e);
    }
    if (!left.isEmpty()) {
      throw new IllegalStateException("No version of " + name + " took a value");
    }
  }

  /** Sets the rows that have a NULL argument, and gives the others. */
  private Positions setNulls(ColumnVector[] nullable, Positions rows, ColumnVector out) {
    withoutNulls.clear();
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      if (hasNull(nullable, row)) {
        Vectors.setNull(out, row);
      } else {
        withoutNulls.add(row);
      }
    }
    return withoutNulls;
  }

  private static boolean hasNull(ColumnVector[] vectors, int row) {
    for (ColumnVector vector : vectors) {
      if (Vectors.isNull(vector, row)) {
        return true;
      }
    }
    return false;
  }
}

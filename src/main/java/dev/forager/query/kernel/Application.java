package dev.forager.query.kernel;

import dev.forager.vector.Vectors;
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
  private final ColumnVector[] vectors;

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
    this.vectors = new ColumnVector[arguments.size()];
  }

  @Override
  boolean inputsRepeat() {
    return purity == Purity.PURE && allRepeat(arguments);
  }

  @Override
  void compute(Rows rows, ColumnVector out) {
    boolean noNulls = true;
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = arguments.get(i).evaluate(rows);
      noNulls &= vectors[i].noNulls;
    }
    boolean skipNulls = !noNulls && !function.takesNulls();
    try {
      for (int i = 0; i < rows.size(); i++) {
        int row = rows.get(i);
        if (skipNulls && hasNull(row)) {
          Vectors.setNull(out, row);
        } else if (!function.apply(vectors, row, out)) {
          throw new IllegalStateException("no implementation took the value");
        }
      }
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      throw new FunctionFailure(name, e);
    }
  }

  private boolean hasNull(int row) {
    for (ColumnVector vector : vectors) {
      if (Vectors.isNull(vector, row)) {
        return true;
      }
    }
    return false;
  }
}

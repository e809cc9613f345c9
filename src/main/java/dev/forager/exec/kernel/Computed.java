package dev.forager.exec.kernel;

import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * A kernel with a vector of its own. Branches and filters ask for different rows of one batch, so
 * it remembers which rows it has, and computes only the others.
 */
abstract class Computed implements Kernel {
  private final Frame frame;
  private final TypeInfo type;
  private final ColumnVector vector;
  private final boolean[] known = new boolean[Vectors.BATCH_ROWS];
  private final Positions missing = new Positions();
  private long batch;
  private boolean repeats;

  Computed(Frame frame, TypeInfo type) {
    this.frame = frame;
    this.type = type;
    this.vector = Vectors.create(type);
  }

  /** Fills these rows, at least one, of a vector in which they are not yet marked as NULL. */
  abstract void compute(Positions rows, ColumnVector out);

  /** Whether computing the first row would give the value of all rows of this batch. */
  abstract boolean inputsRepeat();

  static boolean allRepeat(List<Kernel> kernels) {
    return kernels.stream().allMatch(Kernel::repeats);
  }

  @Override
  public final TypeInfo type() {
    return type;
  }

  @Override
  public final boolean repeats() {
    if (batch != frame.batch()) {
      batch = frame.batch();
      vector.reset();
      Arrays.fill(known, false);
      repeats = inputsRepeat();
    }
    return repeats;
  }

  @Override
  public final ColumnVector evaluate(Positions rows) {
    boolean firstOnly = repeats();
    missing.clear();
    for (int i = 0, count = firstOnly ? Math.min(1, rows.size()) : rows.size(); i < count; i++) {
      int row = firstOnly ? 0 : rows.get(i);
      if (!known[row]) {
        known[row] = true;
        missing.add(row);
      }
    }
    if (!missing.isEmpty()) {
      compute(missing, vector);
      vector.setRepeating(firstOnly);
    }
    return vector;
  }
}

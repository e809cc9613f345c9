package dev.forager.exec.kernel;

import dev.forager.vector.VectorCopy;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** IF, CASE and COALESCE. A condition or a value is computed only for the rows that reach it. */
public final class Choice extends Computed {
  /** The value, which has the type of the whole choice, of rows for which the condition is true. */
  public record Branch(Kernel condition, Kernel value) {}

  private final List<Branch> branches;
  private final Kernel otherwise;
  private final Positions open = new Positions();
  private final Positions taken = new Positions();

  public Choice(Frame frame, List<Branch> branches, Kernel otherwise) {
    super(frame, otherwise.type());
    this.branches = branches;
    this.otherwise = otherwise;
  }

  @Override
  boolean inputsRepeat() {
    return otherwise.repeats()
        && branches.stream()
            .allMatch(branch -> branch.condition().repeats() && branch.value().repeats());
  }

  @Override
  void compute(Positions rows, ColumnVector out) {
    open.set(rows.positions(), 0, rows.size());
    for (Branch branch : branches) {
      ColumnVector truth = branch.condition().evaluate(open);
      int count = open.size();
      open.clear();
      taken.clear();
      for (int i = 0; i < count; i++) {
        int row = open.get(i);
        (Cells.isTrue(truth, row) ? taken : open).add(row);
      }
      fill(branch.value(), taken, out);
    }
    fill(otherwise, open, out);
  }

  private static void fill(Kernel value, Positions rows, ColumnVector out) {
    if (!rows.isEmpty()) {
      VectorCopy.share(value.evaluate(rows), rows.positions(), out, rows.positions(), rows.size());
    }
  }
}

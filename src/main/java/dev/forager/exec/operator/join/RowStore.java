package dev.forager.exec.operator.join;

import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.Slot;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Copies of all the rows of a flow, in one long vector for each column that is used. */
final class RowStore {
  private final InputColumns input;
  private final LookupBudget budget;
  private final Map<Integer, ColumnVector> vectors = new HashMap<>();
  private final InputColumns scope;
  private int size;

  RowStore(InputColumns input, LookupBudget budget) {
    this.input = input;
    this.budget = budget;
    this.scope = new InputColumns(new Frame(), input.columns(), this::use);
  }

  private Kernel use(int index) {
    Slot slot = new Slot(input.kernel(index).type());
    ColumnVector vector = Vectors.create(slot.type());
    vectors.put(index, vector);
    slot.set(vector);
    return slot;
  }

  /** The stored columns in a frame whose rows are the stored rows {@code origins}. */
  InputColumns gathered(Frame frame, Positions origins) {
    return scope.gathered(frame, origins);
  }

  int size() {
    return size;
  }

  void add(Positions rows) {
    // Whoever uses the rows keeps an int or two for each, even if no column is stored.
    budget.spend((long) Long.BYTES * rows.size());
    vectors.forEach((index, stored) -> {
      ColumnVector values = input.kernel(index).evaluate(rows);
      for (int i = 0; i < rows.size(); i++) {
        budget.spend(Cells.footprint(values, rows.get(i)));
      }
      Vectors.reserve(stored, size + rows.size());
      VectorCopy.rows(values, rows.positions(), 0, rows.size(), stored, size);
    });
    size += rows.size();
  }
}

package dev.forager.exec.operator.join;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.Operator;

/**
 * Holds back the left side of a join that is itself part of a lookup, because the sources of
 * lookups arrive in no set order.
 */
public final class HoldOperator implements Operator {
  private final RowStore store;
  private final Positions origins = new Positions();
  private final Flow output;

  public HoldOperator(InputColumns input, LookupBudget budget) {
    store = new RowStore(input, budget);
    output = new Flow(store.gathered(new Frame(), origins));
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
    store.add(rows);
  }

  @Override
  public void end() {}

  @Override
  public boolean wantsRows() {
    return true;
  }

  public void release() {
    for (int row = 0; row < store.size(); ) {
      origins.clear();
      while (row < store.size() && !origins.isFull()) {
        origins.add(row++);
      }
      output.acceptBatch(Positions.first(origins.size()));
    }
    output.end();
  }
}

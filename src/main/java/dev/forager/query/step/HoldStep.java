package dev.forager.query.step;

import dev.forager.query.kernel.Frame;
import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;

/**
 * Holds back the left side of a join that is itself part of a lookup, because the sources of
 * lookups arrive in no set order.
 */
final class HoldStep implements Step {
  private final RowStore store;
  private final Rows origins = new Rows();
  private final Flow output;

  HoldStep(Scope input, LookupBudget budget) {
    store = new RowStore(input, budget);
    output = new Flow(store.gathered(new Frame(), origins));
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Rows rows) {
    store.add(rows);
  }

  @Override
  public void end() {}

  @Override
  public boolean wantsRows() {
    return true;
  }

  void release() {
    for (int row = 0; row < store.size(); ) {
      origins.clear();
      while (row < store.size() && !origins.isFull()) {
        origins.add(row++);
      }
      output.acceptBatch(Rows.first(origins.size()));
    }
    output.end();
  }
}

package dev.forager.query.step;

import dev.forager.plan.Column;
import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;
import java.util.List;

/** Passes on the rows of several inputs as they come. */
final class UnionStep {
  private final Slots slots;
  private int open;
  final Flow output;

  UnionStep(List<Flow> inputs, List<Column> columns) {
    slots = new Slots(columns, index -> inputs.forEach(input -> input.scope().kernel(index)));
    output = new Flow(slots.scope());
    open = inputs.size();
    inputs.forEach(input -> input.add(new Branch(input.scope())));
  }

  private final class Branch implements Listener {
    private final Scope input;

    Branch(Scope input) {
      this.input = input;
    }

    @Override
    public void accept(Rows rows) {
      slots.set(index -> input.kernel(index).evaluate(rows));
      output.acceptBatch(rows);
    }

    @Override
    public void end() {
      if (--open == 0) {
        output.end();
      }
    }

    @Override
    public boolean wantsRows() {
      return output.wantsRows();
    }
  }
}

package dev.forager.exec.operator;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import dev.forager.plan.Column;
import java.util.List;

/** Passes on the rows of several inputs as they come. */
public final class UnionOperator {
  private final Slots slots;
  private int open;
  private final Flow output;

  public UnionOperator(List<Flow> inputs, List<Column> columns) {
    slots =
        new Slots(
            new Frame(), columns, index -> inputs.forEach(input -> input.scope().kernel(index)));
    output = new Flow(slots.scope());
    open = inputs.size();
    inputs.forEach(input -> input.add(new Branch(input.scope())));
  }

  public Flow output() {
    return output;
  }

  private final class Branch implements Downstream {
    private final InputColumns input;

    Branch(InputColumns input) {
      this.input = input;
    }

    @Override
    public void accept(Positions rows) {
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

package dev.forager.exec.operator;

import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;

/** Passes on the rows for which a condition is true. */
public final class FilterOperator implements Operator {
  private final Flow output;
  private final Kernel condition;
  private final Positions kept = new Positions();

  public FilterOperator(InputColumns scope, Kernel condition) {
    output = new Flow(scope);
    this.condition = condition;
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
    kept.setWhere(condition, rows);
    output.accept(kept);
  }
}

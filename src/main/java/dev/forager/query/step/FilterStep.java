package dev.forager.query.step;

import dev.forager.query.kernel.Kernel;
import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;

/** Passes on the rows for which a condition is true. */
final class FilterStep implements Step {
  private final Flow output;
  private final Kernel condition;
  private final Rows kept = new Rows();

  FilterStep(Scope scope, Kernel condition) {
    output = new Flow(scope);
    this.condition = condition;
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Rows rows) {
    kept.setWhere(condition, rows);
    output.accept(kept);
  }
}

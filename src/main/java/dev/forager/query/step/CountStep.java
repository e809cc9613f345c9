package dev.forager.query.step;

import dev.forager.query.kernel.Cells;
import dev.forager.query.kernel.Rows;

/** Gives the number of its input's rows when the input ends. */
final class CountStep implements Step {
  private final Flow output;
  private final OwnColumns result;
  private long count;

  CountStep(OwnColumns result) {
    output = new Flow(result.scope());
    this.result = result;
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Rows rows) {
    count += rows.size();
  }

  @Override
  public void end() {
    Cells.setWhole(result.vectors().get(0), 0, count);
    output.acceptBatch(Rows.first(1));
    output.end();
  }
}

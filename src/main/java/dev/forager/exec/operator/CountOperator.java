package dev.forager.exec.operator;

import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Positions;

/** Gives the number of its input's rows when the input ends. */
final class CountOperator implements Operator {
  private final Flow output;
  private final OwnColumns result;
  private long count;

  CountOperator(OwnColumns result) {
    output = new Flow(result.scope());
    this.result = result;
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
    count += rows.size();
  }

  @Override
  public void end() {
    Cells.setWhole(result.vectors().get(0), 0, count);
    output.acceptBatch(Positions.first(1));
    output.end();
  }
}

package dev.forager.exec.operator;

import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Positions;
import dev.forager.plan.Relation;

/** Gives the number of its input's rows when the input ends. */
public final class CountOperator implements Operator {
  private final Flow output;
  private final OwnColumns result;
  private long count;

  public CountOperator(Relation.Count relation) {
    result = OwnColumns.of(relation.columns());
    output = new Flow(result.scope());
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

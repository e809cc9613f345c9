package dev.forager.exec.operator;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.vector.VectorCopy;
import java.util.List;

/** Rows that are written out in the script. */
public final class ValuesOperator {
  private final Relation.Values values;
  private final ExpressionCompiler compiler;
  private final OwnColumns columns;
  private final Flow output;

  public ValuesOperator(Relation.Values values, ExpressionCompiler compiler) {
    this.values = values;
    this.compiler = compiler;
    this.columns = OwnColumns.of(values.columns());
    this.output = new Flow(columns.scope());
  }

  public Flow output() {
    return output;
  }

  /** Each row is compiled and dropped in turn, because a kernel has vectors of a full batch. */
  public void emit() {
    Positions first = Positions.first(1);
    Positions filled = new Positions();
    for (List<Expression> row : values.rows()) {
      InputColumns cells =
          compiler.project(row, values.columns(), InputColumns.unknown(new Frame(), List.of()));
      for (int i = 0; i < row.size(); i++) {
        VectorCopy.row(cells.kernel(i).evaluate(first), 0, columns.vectors().get(i), filled.size());
      }
      filled.add(filled.size());
      if (filled.isFull()) {
        output.acceptBatch(filled);
        filled.clear();
        columns.reset();
      }
    }
    output.acceptBatch(filled);
  }
}

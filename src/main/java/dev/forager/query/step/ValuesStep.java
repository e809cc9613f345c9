package dev.forager.query.step;

import dev.forager.plan.Expression;
import dev.forager.plan.Relation;
import dev.forager.query.expression.ExpressionCompiler;
import dev.forager.query.kernel.Frame;
import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;
import dev.forager.vector.VectorCopy;
import java.util.List;

/** Rows that are written out in the script. */
final class ValuesStep {
  private final Relation.Values values;
  private final ExpressionCompiler compiler;
  private final OwnColumns columns;
  final Flow output;

  ValuesStep(Relation.Values values, ExpressionCompiler compiler) {
    this.values = values;
    this.compiler = compiler;
    this.columns = OwnColumns.of(values.columns());
    this.output = new Flow(columns.scope());
  }

  /** Each row is compiled and dropped in turn, because a kernel has vectors of a full batch. */
  void emit() {
    Rows first = Rows.first(1);
    Rows filled = new Rows();
    for (List<Expression> row : values.rows()) {
      Scope cells = compiler.project(row, values.columns(), Scope.unknown(new Frame(), List.of()));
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

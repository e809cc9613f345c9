package dev.forager.exec.operator;

import dev.forager.exec.kernel.Gather;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.udf.TableFunction;
import dev.forager.plan.Relation;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A lateral view of any table function. */
public final class GenerateOperator implements Operator {
  private final TableFunction function;
  private final boolean outer;
  private final OwnColumns generated;
  private final Positions parents = new Positions();
  private final Positions all = new Positions();
  private int currentParent;
  private boolean currentHasRows;
  private final Flow output;

  public GenerateOperator(InputColumns input, Relation.Generate generate, TableFunction function) {
    this.function = function;
    outer = generate.outer();
    generated = OwnColumns.of(generate.generated());
    InputColumns made = generated.scope();
    output = new Flow(input.gathered(made.frame(), parents).followedBy(made));
    function.writeTo(generated.vectors(), this::nextRow);
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
    ColumnVector[] arguments = Kernel.evaluateAll(function.arguments(), rows);
    for (int i = 0; i < rows.size(); i++) {
      currentParent = rows.get(i);
      currentHasRows = false;
      function.process(arguments, currentParent);
      if (outer && !currentHasRows) {
        int row = nextRow();
        generated.vectors().forEach(vector -> Vectors.setNull(vector, row));
      }
    }
    flush();
  }

  private int nextRow() {
    if (parents.isFull()) {
      flush();
    }
    currentHasRows = true;
    parents.add(currentParent);
    return parents.size() - 1;
  }

  private void flush() {
    all.setFirst(parents.size());
    output.acceptBatch(all);
    parents.clear();
    generated.reset();
  }

  /** Rows that the function makes as it closes belong to no input row. */
  @Override
  public void end() {
    currentParent = Gather.NOWHERE;
    function.finish();
    flush();
    output.end();
  }
}

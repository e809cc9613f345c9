package dev.forager.exec.operator;

import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.script.TransformScript;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import java.util.List;

/** Replaces rows with those that a script makes of them. */
public final class TransformOperator implements Operator {
  private final List<Kernel> columns;
  private final TransformScript script;
  private final Positions made = new Positions();
  private final Flow output;

  public TransformOperator(
      InputColumns input, Relation.Transform transform, Environment environment) {
    OwnColumns result = OwnColumns.of(transform.columns());
    columns = input.kernels();
    output = new Flow(result.scope());
    script = new TransformScript(transform, environment, result.vectors(), this::passOn);
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Positions rows) {
    script.send(Kernel.evaluateAll(columns, rows), rows);
  }

  @Override
  public void end() {
    script.finish();
    output.end();
  }

  public void close() {
    script.close();
  }

  private boolean passOn(int rows) {
    made.setFirst(rows);
    output.acceptBatch(made);
    return output.wantsRows();
  }
}

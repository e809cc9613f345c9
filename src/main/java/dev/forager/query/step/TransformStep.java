package dev.forager.query.step;

import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.query.kernel.Kernel;
import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;
import dev.forager.query.script.Script;
import java.util.List;

/** Replaces rows with those that a script makes of them. */
final class TransformStep implements Step {
  private final List<Kernel> columns;
  private final Script script;
  private final Rows made = new Rows();
  private final Flow output;

  TransformStep(Scope input, Relation.Transform transform, Environment environment) {
    OwnColumns result = OwnColumns.of(transform.columns());
    columns = input.kernels();
    output = new Flow(result.scope());
    script = new Script(transform, environment, result.vectors(), this::passOn);
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Rows rows) {
    script.send(Kernel.evaluateAll(columns, rows), rows);
  }

  @Override
  public void end() {
    script.finish();
    output.end();
  }

  void close() {
    script.close();
  }

  private boolean passOn(int rows) {
    made.setFirst(rows);
    output.acceptBatch(made);
    return output.wantsRows();
  }
}

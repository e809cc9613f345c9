package dev.forager.query.step;

import dev.forager.plan.Relation;
import dev.forager.query.expression.Determinism;
import dev.forager.query.expression.ExpressionCompiler;
import dev.forager.query.kernel.Kernel;
import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes rows on under other columns. Those are computed for the rows that later steps ask for,
 * except that a stateful one, such as a counter, sees every row here.
 */
final class ProjectStep implements Step {
  private final List<Kernel> stateful = new ArrayList<>();
  private final Flow output;

  ProjectStep(Scope input, Relation.Project project, ExpressionCompiler compiler) {
    Scope columns = compiler.project(project.values(), project.columns(), input);
    output =
        new Flow(
            new Scope(
                input.frame(),
                project.columns(),
                index -> {
                  Kernel kernel = columns.kernel(index);
                  if (compiler.determinism(project.values().get(index)) == Determinism.STATEFUL) {
                    stateful.add(kernel);
                  }
                  return kernel;
                }));
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void accept(Rows rows) {
    for (Kernel kernel : stateful) {
      kernel.evaluate(rows);
    }
    output.accept(rows);
  }
}

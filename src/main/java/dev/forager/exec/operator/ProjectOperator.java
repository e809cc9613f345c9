package dev.forager.exec.operator;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Determinism;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes rows on under other columns. Those are computed for the rows that later operators ask for,
 * except that a stateful one, such as a counter, sees every row here.
 */
public final class ProjectOperator implements Operator {
  private final List<Kernel> stateful = new ArrayList<>();
  private final Flow output;

  public ProjectOperator(
      InputColumns input, Relation.Project project, ExpressionCompiler compiler) {
    InputColumns columns = compiler.project(project.values(), project.columns(), input);
    output =
        new Flow(
            new InputColumns(
                input.frame(),
                project.columns(),
                index -> {
                  Kernel kernel = columns.kernel(index);
                  if (project.values().get(index).determinism() == Determinism.STATEFUL) {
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
  public void accept(Positions rows) {
    for (Kernel kernel : stateful) {
      kernel.evaluate(rows);
    }
    output.accept(rows);
  }
}

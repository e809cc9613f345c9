package dev.forager.exec.operator;

import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import java.util.ArrayList;
import java.util.List;

/** The output of an operator: its columns, and the listeners to which its rows go. */
public final class Flow implements Downstream {
  private final InputColumns scope;
  private final List<Downstream> listeners = new ArrayList<>();

  public Flow(InputColumns scope) {
    this.scope = scope;
  }

  public InputColumns scope() {
    return scope;
  }

  public void add(Downstream listener) {
    listeners.add(listener);
  }

  /** Adds an operator, and gives its output. */
  public Flow then(Operator operator) {
    add(operator);
    return operator.output();
  }

  @Override
  public void accept(Positions rows) {
    for (Downstream listener : listeners) {
      if (!rows.isEmpty() && listener.wantsRows()) {
        listener.accept(rows);
      }
    }
  }

  /** Starts the next batch of a frame that this operator produces, and passes it on. */
  public void acceptBatch(Positions rows) {
    scope.frame().nextBatch();
    accept(rows);
  }

  @Override
  public void end() {
    listeners.forEach(Downstream::end);
  }

  @Override
  public boolean wantsRows() {
    for (Downstream listener : listeners) {
      if (listener.wantsRows()) {
        return true;
      }
    }
    return false;
  }
}

package dev.forager.query.step;

import dev.forager.query.kernel.Rows;
import dev.forager.query.kernel.Scope;
import java.util.ArrayList;
import java.util.List;

/** The output of a step: its columns, and the listeners to which its rows go. */
public final class Flow implements Listener {
  private final Scope scope;
  private final List<Listener> listeners = new ArrayList<>();

  Flow(Scope scope) {
    this.scope = scope;
  }

  public Scope scope() {
    return scope;
  }

  public void add(Listener listener) {
    listeners.add(listener);
  }

  /** Adds a step, and gives its output. */
  Flow then(Step step) {
    add(step);
    return step.output();
  }

  @Override
  public void accept(Rows rows) {
    for (Listener listener : listeners) {
      if (!rows.isEmpty() && listener.wantsRows()) {
        listener.accept(rows);
      }
    }
  }

  /** Starts the next batch of a frame that this step produces, and passes it on. */
  void acceptBatch(Rows rows) {
    scope.frame().nextBatch();
    accept(rows);
  }

  @Override
  public void end() {
    listeners.forEach(Listener::end);
  }

  @Override
  public boolean wantsRows() {
    return listeners.stream().anyMatch(Listener::wantsRows);
  }
}

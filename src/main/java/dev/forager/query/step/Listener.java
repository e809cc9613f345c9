package dev.forager.query.step;

import dev.forager.query.kernel.Rows;

/** What follows a step. */
public interface Listener {
  /** Takes some rows, at least one, of the current batch of the step's frame. */
  void accept(Rows rows);

  /** No rows will follow. */
  void end();

  /** Whether more rows could still change any output. */
  boolean wantsRows();
}

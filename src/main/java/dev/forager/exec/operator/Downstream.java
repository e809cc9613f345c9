package dev.forager.exec.operator;

import dev.forager.exec.kernel.Positions;

/** What follows an operator. */
public interface Downstream {
  /** Takes some rows, at least one, of the current batch of the operator's frame. */
  void accept(Positions rows);

  /** No rows will follow. */
  void end();

  /** Whether more rows could still change any output. */
  boolean wantsRows();
}

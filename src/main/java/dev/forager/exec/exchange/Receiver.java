package dev.forager.exec.exchange;

import dev.forager.exec.operator.Flow;
import dev.forager.exec.spill.RowCursor;
import java.util.List;

/** The first operator of a stage that follows a shuffle. */
public interface Receiver {
  Flow output();

  /** Takes one partition of each of its exchanges, in the order of the relation's inputs. */
  void receive(List<RowCursor> sorted);

  /** No partition follows. */
  default void end() {
    output().end();
  }
}

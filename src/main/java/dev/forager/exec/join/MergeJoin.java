package dev.forager.exec.join;

import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.exchange.Receiver;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.Slots;
import dev.forager.exec.spill.RowCursor;
import dev.forager.plan.Join;
import java.util.List;

/** A join of two sides that were both shuffled by their keys. */
public final class MergeJoin implements Receiver, AutoCloseable {
  private final Pairs pairs;
  private final KeyMerge merge;

  public MergeJoin(Join join, Inbox left, Inbox right, TaskContext task) {
    Slots leftSlots = left.slots(new Frame());
    pairs = new Pairs(join, leftSlots.scope(), right, task);
    merge = new KeyMerge(join, pairs, left.packing(), leftSlots, task.memory().share());
  }

  @Override
  public Flow output() {
    return pairs.output();
  }

  @Override
  public void receive(List<RowCursor> sorted) {
    merge.run(sorted.get(0), sorted.get(1));
  }

  @Override
  public void close() {
    merge.close();
  }
}

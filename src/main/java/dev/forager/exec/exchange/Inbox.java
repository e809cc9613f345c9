package dev.forager.exec.exchange;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.operator.Slots;
import dev.forager.exec.spill.RowCursor;
import dev.forager.exec.spill.RowSorter;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Packing;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One task's end of an exchange. It also notes which of the columns anything reads. */
public final class Inbox {
  private final int number;
  private final Exchange exchange;
  private final TaskContext task;
  private final Set<Integer> columnsRead = new TreeSet<>();

  public Inbox(int number, Exchange exchange, TaskContext task) {
    this.number = number;
    this.exchange = exchange;
    this.task = task;
  }

  public Exchange exchange() {
    return exchange;
  }

  public Packing packing() {
    return exchange.packing();
  }

  /** The exchange's columns in a frame, whose producer sets their vectors. */
  public Slots slots(Frame frame) {
    return new Slots(frame, packing().columns(), columnsRead::add);
  }

  /** For a column that is read without a kernel. */
  public void noteRead(int column) {
    columnsRead.add(column);
  }

  public Set<Integer> columnsRead() {
    return Set.copyOf(columnsRead);
  }

  public void blocks(int partition, Consumer<byte[]> blocks) {
    task.transport()
        .receive(
            number,
            partition,
            block -> {
              task.checkpoint().run();
              blocks.accept(block);
            });
  }

  /** A partition's rows in order. The sorter forgets what it held before. */
  public RowCursor sorted(int partition, RowSorter sorter) {
    sorter.clear();
    blocks(partition, sorter::addBlock);
    return sorter.sorted();
  }
}

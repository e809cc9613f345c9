package dev.forager.exec.exchange;

import com.google.common.collect.Lists;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Downstream;
import dev.forager.exec.spill.PackedRow;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Packing;
import java.util.List;

/** Sends rows to an exchange as they are. */
public final class RowSender implements Downstream {
  private final RowPacker packer;
  private final Partitioner partitioner;
  private final Outbox outbox;
  private long wanted;

  /** It stops after {@code limit} rows. */
  public RowSender(
      Exchange exchange, long limit, InputColumns input, Outbox outbox, TaskContext task) {
    this.outbox = outbox;
    this.wanted = limit;
    packer = new RowPacker(exchange.packing(), input, task.compiler());
    packer.carry(exchange.packing().carried(), input);
    if (exchange.route() instanceof Exchange.ByValues by) {
      Packing values =
          Packing.of(input.columns(), Lists.transform(by.values(), SortKey::ascending), List.of());
      partitioner =
          Partitioner.byValues(
              new RowPacker(values, input, task.compiler()), exchange.partitions());
    } else if (exchange.route() instanceof Exchange.ByRange by) {
      partitioner = Partitioner.byRange(task.transport(), by.sample(), exchange.partitions());
    } else {
      partitioner = Partitioner.byGroup(exchange.partitions());
    }
  }

  @Override
  public void accept(Positions rows) {
    packer.evaluate(rows);
    partitioner.evaluate(rows);
    int count = (int) Math.min(rows.size(), wanted);
    for (int i = 0; i < count; i++) {
      PackedRow packed = packer.pack(rows.get(i));
      outbox.add(packed, partitioner.partitionOf(packed, rows.get(i)));
    }
    wanted -= count;
  }

  @Override
  public void end() {
    outbox.flush();
  }

  @Override
  public boolean wantsRows() {
    return wanted > 0;
  }
}

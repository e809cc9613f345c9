package dev.forager.exec.exchange;

import dev.forager.bytes.Buffer;
import dev.forager.exec.spill.Blocks;
import dev.forager.exec.spill.PackedRow;
import dev.forager.plan.stage.Exchange;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** One task's rows for one exchange. It sends a partition's rows whenever they fill a block. */
public final class Outbox {
  private static final int SMALLEST_BLOCK = 1 << 10;

  private final int exchange;
  private final Transport transport;
  private final LongSupplier memory;
  private final Partitioner byGroup;
  private final Buffer[] waiting;

  public Outbox(int number, Exchange exchange, Transport transport, LongSupplier memory) {
    int partitions = exchange.partitions();
    this.exchange = number;
    this.transport = transport;
    this.memory = memory;
    this.byGroup =
        exchange.route() instanceof Exchange.NearGroup near
            ? Partitioner.nearGroup(partitions, near.ways())
            : Partitioner.byGroup(partitions);
    this.waiting = Stream.generate(Buffer::new).limit(partitions).toArray(Buffer[]::new);
  }

  /** Adds a row to the partition of its group. */
  public void add(PackedRow row) {
    add(row, byGroup.partitionOf(row, 0));
  }

  void add(PackedRow row, int partition) {
    Buffer block = waiting[partition];
    row.appendTo(block);
    if (block.length() >= Blocks.BYTES
        || (block.length() >= SMALLEST_BLOCK
            && (long) block.length() * waiting.length > memory.getAsLong())) {
      send(partition);
    }
  }

  private void send(int partition) {
    Buffer block = waiting[partition];
    transport.send(exchange, partition, Blocks.compress(block));
    block.clear();
    if (block.array().length > 4 * Blocks.BYTES) {
      block.release();
    }
  }

  public void flush() {
    for (int partition = 0; partition < waiting.length; partition++) {
      if (waiting[partition].length() > 0) {
        send(partition);
      }
      waiting[partition].release();
    }
  }
}

package dev.forager.task.shuffle;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Compressed rows for one partition of an exchange. */
public final class Block {
  final int exchange;
  final int partition;

  /** The stage and the task that it comes from, as one number that orders them. */
  final long sender;

  /** Its place among its sender's blocks. */
  final int rank;

  final byte[] bytes;

  Block(int exchange, int partition, long sender, int rank, byte[] bytes) {
    this.exchange = exchange;
    this.partition = partition;
    this.sender = sender;
    this.rank = rank;
    this.bytes = bytes;
  }

  /** A block of no exchange. A runner starts a task only for a key that has a value. */
  public static Block wakeUp() {
    return new Block(-1, 0, 0, 0, new byte[0]);
  }

  public boolean hasRows() {
    return exchange >= 0;
  }

  public int exchange() {
    return exchange;
  }

  public int partition() {
    return partition;
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(exchange);
    out.writeInt(partition);
    out.writeLong(sender);
    out.writeInt(rank);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  public static Block read(DataInput in) throws IOException {
    Block block =
        new Block(in.readInt(), in.readInt(), in.readLong(), in.readInt(), new byte[in.readInt()]);
    in.readFully(block.bytes);
    return block;
  }
}

package dev.forager.task.shuffle;

import dev.forager.exec.spill.SpillFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Supplier;

/** Compressed rows for one partition of an exchange. */
public final class Block {
  final int exchange;
  final int partition;

  /** The stage and the task that it comes from, as one number that orders them. */
  final long sender;

  /** Its place among its sender's blocks. */
  final int rank;

  final Supplier<byte[]> bytes;

  Block(int exchange, int partition, long sender, int rank, Supplier<byte[]> bytes) {
    this.exchange = exchange;
    this.partition = partition;
    this.sender = sender;
    this.rank = rank;
    this.bytes = bytes;
  }

  /** A block of no exchange. A runner starts a task only for a key that has a value. */
  public static Block wakeUp() {
    return new Block(-1, 0, 0, 0, () -> new byte[0]);
  }

  /** The same block with its bytes in a file, which lasts for as long as the block does. */
  public Block movedTo(SpillFile file) {
    byte[] content = bytes.get();
    SpillFile.Chunk chunk =
        new SpillFile.Chunk(file.append(SpillFile.NONE, content, 0), content.length, 0);
    return new Block(exchange, partition, sender, rank, () -> file.block(chunk));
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
    byte[] content = bytes.get();
    out.writeInt(content.length);
    out.write(content);
    out.writeInt(exchange);
    out.writeInt(partition);
    out.writeLong(sender);
    out.writeInt(rank);
  }

  public static Block read(DataInput in) throws IOException {
    byte[] content = new byte[in.readInt()];
    in.readFully(content);
    return new Block(in.readInt(), in.readInt(), in.readLong(), in.readInt(), () -> content);
  }
}

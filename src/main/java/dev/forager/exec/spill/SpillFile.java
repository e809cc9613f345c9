package dev.forager.exec.spill;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.forager.bytes.Buffer;
import dev.forager.error.Failures;
import dev.forager.error.ForagerException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A local temporary file of compressed blocks, which several threads may share. Each chunk points
 * to the one before it in its chain, so a chain of any length costs its owner one number. On Unix
 * the file loses its name as soon as it is open, so not even a killed process leaves it behind.
 */
public final class SpillFile implements Closeable {
  /** The address of an empty chain. */
  public static final long NONE = -1;

  private static final int HEADER_BYTES = Long.BYTES + 2 * Integer.BYTES;

  /** The file's first bytes stay in memory, so that a small query needs no disk. */
  private static final int MEMORY_BYTES = 128 << 10;

  /** A stored block. Its {@code rank} is the writer's own number for it. */
  public record Chunk(long address, int length, int rank) {}

  private final Buffer beginning = new Buffer();
  private @Nullable FileChannel channel;
  private long end;

  /** Adds a chunk to the chain at the given address, and returns the chain's new address. */
  public long append(long chain, Buffer content) {
    return append(chain, Blocks.compress(content), 0);
  }

  /** The same for a compressed block, which may come ahead of its turn. */
  public long append(long chain, byte[] block, int rank) {
    ByteBuffer stored = ByteBuffer.allocate(HEADER_BYTES + block.length);
    stored.putLong(chain).putInt(block.length).putInt(rank).put(block).flip();
    try {
      long address;
      FileChannel file;
      synchronized (this) {
        address = end;
        end += stored.limit();
        if (end <= MEMORY_BYTES) {
          beginning.write(stored.array());
          return address;
        }
        file = file();
      }
      while (stored.hasRemaining()) {
        file.write(stored, address + stored.position());
      }
      return address;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A chain's chunks, by rank and then oldest first. */
  public List<Chunk> chunks(long chain) {
    List<Chunk> chunks = new ArrayList<>();
    for (long address = chain; address != NONE; ) {
      ByteBuffer header = ByteBuffer.wrap(read(address, HEADER_BYTES));
      long previous = header.getLong();
      chunks.add(new Chunk(address, header.getInt(), header.getInt()));
      address = previous;
    }
    chunks.sort(Comparator.comparingInt(Chunk::rank).thenComparingLong(Chunk::address));
    return chunks;
  }

  public byte[] block(Chunk chunk) {
    return read(chunk.address() + HEADER_BYTES, chunk.length());
  }

  /** Replaces the content of {@code result} with that of a chunk. */
  public void read(Chunk chunk, Buffer result) {
    result.clear();
    Blocks.decompress(block(chunk), result);
  }

  private byte[] read(long address, int length) {
    try {
      FileChannel file;
      synchronized (this) {
        if (address < beginning.length()) {
          return Arrays.copyOfRange(beginning.array(), (int) address, (int) address + length);
        }
        file = file();
      }
      ByteBuffer bytes = ByteBuffer.allocate(length);
      while (bytes.hasRemaining()) {
        if (file.read(bytes, address + bytes.position()) < 0) {
          throw new EOFException("the file was cut short");
        }
      }
      return bytes.array();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private FileChannel file() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(
              Files.createTempFile("forager-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
    }
    return channel;
  }

  @Override
  public synchronized void close() {
    org.apache.commons.io.IOUtils.closeQuietly(channel);
  }

  private static ForagerException failure(IOException cause) {
    return new ForagerException(
        """
        Cannot set rows aside in the temporary folder %s: %s
        Shuffles, sorts and loads into many partitions need room there. Free some, or name another \
        folder with -Djava.io.tmpdir in JAVA_OPTS.\
        """
            .formatted(
                System.getProperty("java.io.tmpdir"),
                Failures.isFullDisk(cause) ? "its disk is full." : cause),
        cause);
  }
}

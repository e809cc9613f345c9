package dev.forager.exec.spill;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.forager.bytes.Buffer;
import dev.forager.error.Failures;
import dev.forager.error.ForagerException;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A local temporary file of compressed chunks. Each chunk points to the one before it in its chain,
 * so a chain of any length costs its owner one number. On Unix the file loses its name as soon as
 * it is open, so not even a killed process leaves it behind.
 */
public final class SpillFile implements Closeable {
  /** The address of an empty chain. */
  public static final long NONE = -1;

  private static final int HEADER_BYTES = Long.BYTES + 2 * Integer.BYTES;

  public record Chunk(long address, int storedLength, int length) {}

  private final FileChannel channel;
  private final Lz4Compressor compressor = new Lz4Compressor();
  private final Buffer stored = new Buffer();
  private long end;

  public SpillFile() {
    try {
      channel =
          FileChannel.open(
              Files.createTempFile("forager-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /** Adds a chunk to the chain at the given address, and returns the chain's new address. */
  public long append(long chain, Buffer content) {
    int room = compressor.maxCompressedLength(content.length());
    stored.reserve(HEADER_BYTES + room);
    int storedLength =
        compressor.compress(
            content.array(), 0, content.length(), stored.array(), HEADER_BYTES, room);
    ByteBuffer buffer = ByteBuffer.wrap(stored.array(), 0, HEADER_BYTES + storedLength);
    buffer.putLong(chain).putInt(storedLength).putInt(content.length()).rewind();
    long address = end;
    try {
      while (buffer.hasRemaining()) {
        end += channel.write(buffer, end);
      }
    } catch (IOException e) {
      throw cannotWrite(e);
    }
    return address;
  }

  /** A chain's chunks, oldest first. */
  public Iterable<Chunk> chunks(long chain) throws IOException {
    Deque<Chunk> chunks = new ArrayDeque<>();
    for (long address = chain; address != NONE; ) {
      ByteBuffer header = readStored(address, HEADER_BYTES);
      long previous = header.getLong();
      chunks.addFirst(new Chunk(address, header.getInt(), header.getInt()));
      address = previous;
    }
    return chunks;
  }

  /** Replaces the content of {@code result} with that of a chunk. */
  public void read(Chunk chunk, Buffer result) throws IOException {
    readStored(chunk.address() + HEADER_BYTES, chunk.storedLength());
    result.clear();
    result.reserve(chunk.length());
    result.setLength(
        new Lz4Decompressor()
            .decompress(
                stored.array(), 0, chunk.storedLength(), result.array(), 0, chunk.length()));
  }

  private ByteBuffer readStored(long address, int length) throws IOException {
    stored.reserve(length);
    ByteBuffer buffer = ByteBuffer.wrap(stored.array(), 0, length);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, address + buffer.position()) < 0) {
        throw new EOFException("The temporary file of waiting rows was cut short");
      }
    }
    return buffer.flip();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private static ForagerException cannotWrite(IOException cause) {
    return new ForagerException(
        """
        Cannot set rows aside in the temporary folder %s: %s
        A load into many partitions needs room there. Free some, or name another folder with \
        -Djava.io.tmpdir in JAVA_OPTS.\
        """
            .formatted(
                System.getProperty("java.io.tmpdir"),
                Failures.isFullDisk(cause) ? "its disk is full." : cause),
        cause);
  }
}

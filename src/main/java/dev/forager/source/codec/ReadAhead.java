package dev.forager.source.codec;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses the next block on a second thread, since a compressed file has only one task. That
 * thread is never interrupted, which would close the file under it; commons-io's version does so.
 */
public final class ReadAhead extends BlockStream {
  /** Also how much is read without a thread, so that small files and probes start none. */
  static final int BLOCK_BYTES = 2 << 20;

  private final InputStream in;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(ReadAhead::newThread);
  private long readDirectly;
  private byte[] filling = {};
  private byte[] spare = {};
  private ByteBuffer current = ByteBuffer.allocate(0);
  private @Nullable CompletableFuture<ByteBuffer> next;

  public ReadAhead(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (readDirectly < BLOCK_BYTES) {
      int count = in.read(into, at, length);
      readDirectly += Math.max(0, count);
      return count;
    }
    if (length > 0 && !current.hasRemaining()) {
      current = await(next == null ? fetch() : next);
      next = fetch();
    }
    int count = Math.min(length, current.remaining());
    current.get(into, at, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  private CompletableFuture<ByteBuffer> fetch() {
    byte[] block = spare.length == 0 ? new byte[BLOCK_BYTES] : spare;
    spare = filling;
    filling = block;
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return ByteBuffer.wrap(block, 0, in.readNBytes(block, 0, block.length));
          } catch (IOException e) {
            throw new CompletionException(e);
          }
        },
        thread);
  }

  private static ByteBuffer await(CompletableFuture<ByteBuffer> block) throws IOException {
    try {
      return block.join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw e;
    }
  }

  private static Thread newThread(Runnable work) {
    Thread made = new Thread(work, "forager-decompress");
    made.setDaemon(true);
    return made;
  }

  /** A fault in a block that nobody asked for does not count. */
  @Override
  public void close() throws IOException {
    thread.shutdown();
    if (next != null) {
      next.exceptionally(unasked -> current).join();
    }
    in.close();
  }
}

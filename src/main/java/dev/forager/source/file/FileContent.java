package dev.forager.source.file;

import dev.forager.error.ForagerException;
import dev.forager.source.codec.BlockStream;
import dev.forager.source.codec.Codec;
import dev.forager.source.codec.CorruptFileException;
import dev.forager.source.codec.ReadAhead;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes after decompression, up to the length that it was listed with. A read fills the
 * whole array unless the content ends. Going back in a compressed file starts it again.
 */
public final class FileContent extends BlockStream {
  public static final int HEAD_BYTES = 4096;
  private static final int SKIP_BYTES = 64 << 10;

  private final InputFile file;
  private final StoredBytes stored;
  private final @Nullable Codec codec;
  private final byte[] head;

  private long position;
  private long limit = Long.MAX_VALUE;
  private @Nullable InputStream decompressed;
  private long decompressedPosition;
  private final AtomicLong storedPosition = new AtomicLong();

  public FileContent(InputFile file, Configuration configuration) {
    this.file = file;
    this.codec = file.length() == 0 ? null : Codec.of(file.path());
    this.stored = StoredBytes.open(file, configuration);
    try {
      byte[] first =
          new byte[codec == null ? (int) Math.min(file.length(), HEAD_BYTES) : HEAD_BYTES];
      int count = fetch(first, 0, first.length);
      this.head = count == first.length ? first : Arrays.copyOf(first, count);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The first {@link #HEAD_BYTES} bytes, or all if there are fewer. */
  public byte[] head() {
    return head;
  }

  public StoredBytes stored() {
    return stored;
  }

  /** How far reading has come in the file as it is stored. */
  public long storedPosition() {
    return codec == null ? position : storedPosition.get();
  }

  /** Makes the next reads give the bytes from {@code start} up to {@code end}. */
  public void select(long start, long end) {
    position = start;
    limit = end;
  }

  @Override
  public int read(byte[] into, int at, int length) {
    int wanted = (int) Math.max(0, Math.min(length, limit - position));
    int done = 0;
    if (position < head.length) {
      done = Math.min(wanted, head.length - (int) position);
      System.arraycopy(head, (int) position, into, at, done);
      position += done;
    }
    if (done < wanted && head.length == HEAD_BYTES) {
      int count = fetch(into, at + done, wanted - done);
      position += count;
      done += count;
    }
    return done == 0 && length > 0 ? -1 : done;
  }

  private int fetch(byte[] into, int at, int length) {
    if (codec == null) {
      return readStored(position, into, at, length);
    }
    try {
      InputStream in = decompressedAtPosition(codec);
      int count = in.readNBytes(into, at, length);
      decompressedPosition += count;
      return count;
    } catch (ForagerException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new CorruptFileException(
          String.format(
              "Cannot read %s: it is cut short, corrupt or not %s data (%s). Replace the file, or"
                  + " move it away.",
              file.shown(), codec, Locations.detail(e)),
          e);
    }
  }

  private InputStream decompressedAtPosition(Codec codec) throws IOException {
    if (decompressed == null || decompressedPosition > position) {
      closeDecompressed();
      storedPosition.set(0);
      decompressedPosition = 0;
      int bufferBytes = (int) Math.min(file.length(), SKIP_BYTES);
      decompressed =
          new ReadAhead(codec.open(new BufferedInputStream(new StoredStream(), bufferBytes)));
    }
    byte[] skipped = new byte[(int) Math.min(position - decompressedPosition, SKIP_BYTES)];
    while (decompressedPosition < position) {
      int wanted = (int) Math.min(position - decompressedPosition, skipped.length);
      int count = decompressed.read(skipped, 0, wanted);
      if (count < 0) {
        throw new ChangedFileException(file);
      }
      decompressedPosition += count;
    }
    return decompressed;
  }

  private int readStored(long from, byte[] into, int at, int length) {
    int count = (int) Math.max(0, Math.min(length, file.length() - from));
    stored.read(from, into, at, count);
    return count;
  }

  private void closeDecompressed() throws IOException {
    if (decompressed != null) {
      decompressed.close();
      decompressed = null;
    }
  }

  @Override
  public void close() {
    try (stored) {
      closeDecompressed();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /**
   * Gives the last byte in a read of its own. Zstd's stream notices an unfinished frame only if it
   * has read since the frame before it ended.
   */
  private final class StoredStream extends BlockStream {
    @Override
    public int read(byte[] into, int at, int length) {
      long from = storedPosition.get();
      long beforeLast = file.length() - 1 - from;
      int count = readStored(from, into, at, (int) Math.min(length, Math.max(1, beforeLast)));
      storedPosition.set(from + count);
      return count == 0 && length > 0 ? -1 : count;
    }
  }
}

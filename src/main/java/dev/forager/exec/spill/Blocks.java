package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import dev.forager.storage.SnappyLibrary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.xerial.snappy.Snappy;

/** Compresses the blocks of rows that go to a spill file or through a shuffle. */
public final class Blocks {
  /** Enough to compress well and to be worth a seek, and small enough to keep many at once. */
  public static final int BYTES = 64 << 10;

  /** A smaller block stays as it is, so that a small query loads no native library. */
  private static final int SMALLEST_COMPRESSED = 2 << 10;

  private Blocks() {}

  /** The block begins with the length of its content. */
  public static byte[] compress(Buffer content) {
    int length = content.length();
    if (length < SMALLEST_COMPRESSED) {
      return ByteBuffer.allocate(Integer.BYTES + length)
          .putInt(length)
          .put(content.array(), 0, length)
          .array();
    }
    SnappyLibrary.load();
    byte[] block =
        ByteBuffer.allocate(Integer.BYTES + Snappy.maxCompressedLength(length))
            .putInt(length)
            .array();
    try {
      return Arrays.copyOf(
          block, Integer.BYTES + Snappy.compress(content.array(), 0, length, block, Integer.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Appends the block's content to {@code out}. */
  public static void decompress(byte[] block, Buffer out) {
    int length = ByteBuffer.wrap(block).getInt();
    if (length < SMALLEST_COMPRESSED) {
      out.write(block, Integer.BYTES, length);
      return;
    }
    SnappyLibrary.load();
    int at = out.extend(length);
    try {
      // The native code trusts the room that it is given.
      if (Snappy.uncompressedLength(block, Integer.BYTES, block.length - Integer.BYTES) != length) {
        throw new IOException("a block of rows is damaged");
      }
      Snappy.uncompress(block, Integer.BYTES, block.length - Integer.BYTES, out.array(), at);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

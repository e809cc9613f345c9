package dev.forager.exec.spill;

import dev.forager.bytes.Buffer;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Compresses the blocks of rows that go to a spill file or through a shuffle. */
public final class Blocks {
  /** Enough to compress well and to be worth a seek, and small enough to keep many at once. */
  public static final int BYTES = 64 << 10;

  private Blocks() {}

  public static byte[] compress(Buffer content) {
    Lz4Compressor compressor = new Lz4Compressor();
    int room = compressor.maxCompressedLength(content.length());
    byte[] block = new byte[Integer.BYTES + room];
    ByteBuffer.wrap(block).putInt(content.length());
    int length =
        compressor.compress(content.array(), 0, content.length(), block, Integer.BYTES, room);
    return Arrays.copyOf(block, Integer.BYTES + length);
  }

  /** Appends the block's content to {@code out}. */
  public static void decompress(byte[] block, Buffer out) {
    int length = ByteBuffer.wrap(block).getInt();
    out.reserve(length);
    new Lz4Decompressor()
        .decompress(
            block, Integer.BYTES, block.length - Integer.BYTES, out.array(), out.length(), length);
    out.setLength(out.length() + length);
  }
}

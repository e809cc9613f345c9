package dev.forager.source.codec;

import io.airlift.compress.Decompressor;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Hadoop's framing of Snappy, LZ4 and LZO: each block is its plain length, then chunks that each
 * begin with their stored length. Hadoop's own stream takes a file that is cut short for whole.
 */
final class HadoopBlocks extends FramedStream {
  /** Writers leave an empty block, four zeros, here and there. A crash leaves whole sectors. */
  private static final int SECTOR_BYTES = 512;

  private int leftInBlock;

  /** There is no checksum, so zeros that replace the end of a chunk show only in what it gives. */
  private boolean mayBePadded;

  HadoopBlocks(BufferedInputStream in, Decompressor decompressor) {
    super(in, decompressor);
  }

  @Override
  boolean advance() throws IOException {
    if (leftInBlock > 0) {
      int room = Math.min(leftInBlock, LARGEST_CHUNK);
      ByteBuffer plain = unpack(readLength(LARGEST_CHUNK), room);
      int length = plain.remaining();
      leftInBlock -= length;
      mayBePadded = length < Integer.BYTES || plain.getInt(length - Integer.BYTES) != 0;
      return true;
    }
    long zeros = 0;
    in.mark(Integer.BYTES);
    int next = in.read();
    for (; next == 0; next = in.read()) {
      if (++zeros % Integer.BYTES == 0) {
        in.mark(Integer.BYTES);
      }
    }
    if (zeros >= SECTOR_BYTES && (next > 0 || !mayBePadded)) {
      throw new IOException("a run of zeros stands where data is missing");
    }
    // A few zeros may be the beginning of a length that was cut short.
    if (next < 0 && (zeros % Integer.BYTES == 0 || zeros > 2 * Integer.BYTES)) {
      return false;
    }
    in.reset();
    leftInBlock = readLength(Integer.MAX_VALUE);
    return true;
  }
}

package dev.forager.input;

import io.airlift.compress.Decompressor;
import java.io.BufferedInputStream;
import java.io.IOException;

/**
 * Hadoop's framing of Snappy, LZ4 and LZO: each block is its plain length, then chunks that each
 * begin with their stored length. Hadoop's own stream takes a file that is cut short for whole.
 */
final class HadoopBlocks extends FramedStream {
  private int leftInBlock;

  HadoopBlocks(BufferedInputStream in, Decompressor decompressor) {
    super(in, decompressor);
  }

  @Override
  boolean advance() throws IOException {
    if (leftInBlock > 0) {
      int room = Math.min(leftInBlock, LARGEST_CHUNK);
      leftInBlock -= unpack(readLength(LARGEST_CHUNK), room).remaining();
    } else if (isAtEnd(in)) {
      return false;
    } else {
      leftInBlock = readLength(Integer.MAX_VALUE);
    }
    return true;
  }
}

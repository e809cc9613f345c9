package dev.forager.source.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/**
 * The framing of the lz4 tool. The library's stream also says that it has ended at a block that is
 * empty or cut off at its start, so it is asked again until the file has truly ended.
 */
final class Lz4Frames extends BlockStream {
  private final BufferedInputStream in;
  private final InputStream frames;

  Lz4Frames(BufferedInputStream in) throws IOException {
    this.in = in;
    this.frames = new FramedLZ4CompressorInputStream(in, true);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = frames.read(into, at, length);
    for (boolean atEnd = false; count < 0 && !atEnd; ) {
      atEnd = isAtEnd(in);
      count = frames.read(into, at, length);
    }
    return count;
  }
}

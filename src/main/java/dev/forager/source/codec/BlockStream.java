package dev.forager.source.codec;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is read in blocks. Single bytes go the same way. */
public abstract class BlockStream extends InputStream {
  @Override
  public abstract int read(byte[] into, int at, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 1 ? -1 : one[0] & 0xFF;
  }

  /** Looks ahead in a stream that supports marks. */
  static boolean isAtEnd(InputStream in) throws IOException {
    in.mark(1);
    boolean atEnd = in.read() < 0;
    in.reset();
    return atEnd;
  }
}

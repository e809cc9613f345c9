package dev.forager.source.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * The members of a gzip or bzip2 file, one after another. Tapes and block copies pad the last with
 * zeros, which both tools accept. Any other bytes there may be what is left of a member, and fail.
 */
final class PaddedMembers extends BlockStream {
  /** Opens a stream that stops right after one member. */
  interface Opener {
    InputStream open(InputStream in) throws IOException;
  }

  private final BufferedInputStream in;
  private final Opener opener;
  private InputStream member;

  PaddedMembers(BufferedInputStream in, Opener opener) throws IOException {
    this.in = in;
    this.opener = opener;
    this.member = opener.open(CloseShieldInputStream.wrap(in));
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = member.read(into, at, length);
    while (count < 0 && !isAtPaddedEnd()) {
      member.close();
      member = opener.open(CloseShieldInputStream.wrap(in));
      count = member.read(into, at, length);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    try (in) {
      member.close();
    }
  }

  /** No member begins with a zero, so one must be the beginning of the padding. */
  private boolean isAtPaddedEnd() throws IOException {
    in.mark(1);
    if (in.read() > 0) {
      in.reset();
      return false;
    }
    for (int next = in.read(); next >= 0; next = in.read()) {
      if (next != 0) {
        throw new IOException("a run of zeros stands where data is missing");
      }
    }
    return true;
  }
}

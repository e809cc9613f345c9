package dev.forager.source.lines;

/** Turns whole lines of one charset into UTF-8. One thread uses it at a time. */
public interface Transcoder {
  /** The room that {@link #toUtf8} may need for a line of this length. */
  static int room(int length) {
    return 3 * length + Long.BYTES;
  }

  /**
   * Writes {@code bytes[start, end)} as UTF-8 into {@code out}, from {@code at}. Bytes that are
   * invalid in the charset are replaced, and the character after them is kept.
   *
   * @return where the written bytes end
   */
  int toUtf8(byte[] bytes, int start, int end, byte[] out, int at);
}

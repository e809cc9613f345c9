package dev.forager.source.lines;

/** Finds where lines end in a buffer. A search leaves more of its outcome in the fields. */
abstract class LineEnds {
  static final int NONE = -1;

  /** Where the next line starts; after a miss, where a search can go on once more is read. */
  int next;

  /** The line breaks inside the line that was found. */
  int innerBreaks;

  /**
   * The end of the line that begins at {@code start}, or {@link #NONE}.
   *
   * @param last whether no bytes will follow {@code limit}
   */
  abstract int find(byte[] bytes, int start, int limit, boolean last);

  /**
   * The first position in {@code [from, to)} that starts a line whatever came earlier in the file,
   * or {@link #NONE}. Tasks share a file at such positions. The array holds {@link #reach} bytes on
   * each side, where the file has them.
   */
  abstract int firstSureStart(byte[] bytes, int from, int to);

  /** A multiple of every code unit's size. */
  abstract int reach();

  /** What ends a line of which only the tail is still in the buffer. */
  LineEnds inMidLine() {
    return this;
  }
}

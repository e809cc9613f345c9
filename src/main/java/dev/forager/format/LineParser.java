package dev.forager.format;

import org.jspecify.annotations.Nullable;

/** Turns lines into rows of the vectors that it was made for. One thread uses it at a time. */
public interface LineParser {
  /**
   * Fills {@code row} from the line in {@code bytes[start, end)}, which is UTF-8 without its line
   * end. Bytes that were invalid in the file's charset are invalid UTF-8 here. The vectors may keep
   * pointing into {@code bytes}, so the caller leaves the line alone until it has passed the batch
   * on; it resets the vectors before it uses row 0 of the next batch.
   *
   * @return null for a good line; otherwise what is wrong, and the next line overwrites the row
   */
  @Nullable Fault parse(byte[] bytes, int start, int end, int row);

  /** A longer account of why this line was rejected, for the few that the summary shows. */
  default @Nullable String explain(byte[] bytes, int start, int end) {
    return null;
  }

  /** What the lines so far showed about declared fields and their keys. Ask once, at the end. */
  default KeyUsage keyUsage() {
    return KeyUsage.NONE;
  }
}

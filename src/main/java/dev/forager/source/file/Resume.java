package dev.forager.source.file;

import java.io.Serializable;

/**
 * Where and how an incremental load takes a file up.
 *
 * @param from what lies before the first byte to read
 * @param seal what the file must still have while it is read
 * @param rejectsFrom the offset before which an earlier load has kept the rejects
 * @param withheld whether the file is held back, so that only its rejects are kept
 */
public record Resume(Prefix from, long seal, LastLine lastLine, long rejectsFrom, boolean withheld)
    implements Serializable {
  /** What becomes of a last line that has no line end. */
  public enum LastLine {
    WAITS,
    IS_WHOLE,
    /** Rotation cut it in two, so it is rejected. */
    IS_CUT
  }
}

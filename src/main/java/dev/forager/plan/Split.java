package dev.forager.plan;

import java.io.Serializable;

/**
 * The unit of reading: a stretch of one input, such as a file, that a worker can read alone, and
 * again on a retry. Tasks, runners and the progress display know no more of it than this.
 */
public interface Split extends Serializable {
  /** The position of the source in its statement. */
  int source();

  /** The position of the partition in that source. */
  int part();

  /** The input's full name, such as a file's path. Rejects and messages cite it. */
  String input();

  /** Where in the input it begins, in the input's own unit. */
  long start();

  long end();

  /** Its stored size, by which progress is measured. */
  long bytes();

  /** Whether no other split of the statement reads the same input. */
  boolean isWhole();

  /** Another stretch of the same input. */
  Split slice(long from, long to);
}

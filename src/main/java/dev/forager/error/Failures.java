package dev.forager.error;

import com.google.common.base.Throwables;

/** Words for any failure, also one that nobody foresaw. */
public final class Failures {
  private Failures() {}

  public static String describe(Throwable failure) {
    if (failure instanceof ForagerException) {
      return String.valueOf(failure.getMessage());
    }
    Throwable root = Throwables.getRootCause(failure);
    return root instanceof OutOfMemoryError
        ? "Out of memory (" + root.getMessage() + "). Raise the heap, as in JAVA_OPTS=-Xmx2g."
        : Printable.of(root.toString()) + "\nRun again with --verbose to see where.";
  }
}

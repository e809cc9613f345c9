package dev.forager.error;

import com.google.common.base.Throwables;
import java.util.regex.Pattern;

/** Words for any failure, also one that nobody foresaw. */
public final class Failures {
  /** Java has no type for these errors, only the C library's words and HDFS's. */
  private static final Pattern FULL_DISK =
      Pattern.compile("No space left on device|Dis[ck] quota exceeded|DiskSpace quota of");

  private Failures() {}

  public static boolean isFullDisk(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(cause -> FULL_DISK.matcher(String.valueOf(cause.getMessage())).find());
  }

  public static String describe(Throwable failure) {
    if (failure instanceof ForagerException) {
      return String.valueOf(failure.getMessage());
    }
    Throwable root = Throwables.getRootCause(failure);
    if (isFullDisk(failure)) {
      return "Cannot write: a disk is full (%s).\nMake room in the warehouse and in the temporary folder %s, and run again."
          .formatted(
              Printable.of(String.valueOf(root.getMessage())),
              System.getProperty("java.io.tmpdir"));
    }
    return root instanceof OutOfMemoryError
        ? "Out of memory (" + root.getMessage() + "). Raise the heap, as in JAVA_OPTS=-Xmx2g."
        : Printable.of(root.toString()) + "\nRun again with --verbose to see where.";
  }
}

package dev.forager.exec.aggregate;

import dev.forager.error.ForagerException;
import java.util.function.IntSupplier;

/**
 * Watches the array that {@code collect_list} or {@code collect_set} makes of one group. It is one
 * value, which cannot spill, and a heap that is nearly full would stall long before it fails.
 */
final class CollectedSize {
  private final long limit = Runtime.getRuntime().maxMemory() / 4;
  private final String function;
  private long values;
  private long bytes;
  private long nextLook;

  CollectedSize(String function) {
    this.function = function;
  }

  void start() {
    values = 0;
    bytes = 0;
    nextLook = limit;
  }

  /** Counts values that were offered. {@code kept} is costly, and tells how many of all stayed. */
  void offered(long moreValues, long moreBytes, IntSupplier kept) {
    values += moreValues;
    bytes += moreBytes;
    if (bytes <= nextLook) {
      return;
    }
    int size = kept.getAsInt();
    if ((double) bytes / values * size > limit) {
      throw new ForagerException(
          ("Cannot compute %s: one group has at least %d values, which take more than a quarter of the"
                  + " heap. Group by more keys, collect fewer rows, or raise -Xmx in JAVA_OPTS.")
              .formatted(function, size));
    }
    nextLook = bytes + limit / 4;
  }
}

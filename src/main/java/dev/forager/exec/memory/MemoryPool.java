package dev.forager.exec.memory;

/**
 * The memory that one task may fill for one use. Whoever keeps rows reserves their bytes first, and
 * a refusal tells it to spill, or to fail if it cannot. Libraries that keep their own accounts are
 * given the {@link #capacity}. A pool belongs to its task's thread.
 */
public final class MemoryPool {
  /** The parts of the heap. The rest is for readers, the runner and the collector's slack. */
  public enum Use {
    /** Rows that operators keep. Growing arrays briefly need three times their contents. */
    OPERATORS(0.25),
    /** Open files, and the rows that wait for one. */
    WRITERS(0.4),
    /** The results of a function that are costly to compute again. */
    CACHES(0.0625);

    private final double heapShare;

    Use(double heapShare) {
      this.heapShare = heapShare;
    }
  }

  private final long capacity;
  private long reserved;

  /** A pool of the size that a setting asks for. */
  public MemoryPool(long capacity) {
    this.capacity = capacity;
  }

  /** The pool of one of so many users that share this JVM at a time. */
  public static MemoryPool forOneOf(int users, Use use) {
    return new MemoryPool((long) (Runtime.getRuntime().maxMemory() * use.heapShare / users));
  }

  /** The pool of a task that does not know how many others run, and assumes one on each core. */
  public static MemoryPool forOneCore(Use use) {
    return forOneOf(Runtime.getRuntime().availableProcessors(), use);
  }

  public long capacity() {
    return capacity;
  }

  /** Takes the bytes if they are free, and otherwise takes nothing. */
  public boolean tryReserve(long bytes) {
    if (bytes > capacity - reserved) {
      return false;
    }
    reserved += bytes;
    return true;
  }
}

package dev.forager.exec.memory;

import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import java.util.function.LongSupplier;

/**
 * The memory that one task may fill for one use. Each operator that keeps rows takes a share, and
 * spills past it. Libraries that keep their own accounts are given the {@link #capacity}. A pool
 * belongs to its task's thread.
 */
public final class MemoryPool {
  /** The parts of the heap. The rest is for readers, the runner and the collector's slack. */
  public enum Use {
    /** Rows that operators keep. Growing arrays briefly need three times their contents. */
    OPERATORS(0.2),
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
  private int shares;
  private long eachShare;

  private MemoryPool(long capacity) {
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

  /** The pool of the operators in one of so many tasks, unless the settings give its size. */
  public static MemoryPool forOperators(Settings settings, int tasks) {
    long size = settings.number(Setting.TASK_MEMORY.key(), forOneOf(tasks, Use.OPERATORS).capacity);
    if (size < 1) {
      throw settings.invalid(Setting.TASK_MEMORY, "a number of bytes, from 1");
    }
    return new MemoryPool(size);
  }

  public long capacity() {
    return capacity;
  }

  /** An equal part of the pool, in bytes. It is final once all operators have been made. */
  public LongSupplier share() {
    eachShare = capacity / ++shares;
    return () -> eachShare;
  }
}

package dev.forager.exec.operator.join;

import dev.forager.error.ForagerException;
import dev.forager.exec.memory.MemoryPool;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;

/**
 * The memory of the lookup tables in one task. They cannot spill, so a full pool fails the join.
 */
public final class LookupBudget {

  /** Keeps every array of a lookup well below the 2 GiB that Java allows. */
  private static final long MAX_BYTES = 1L << 30;

  private final MemoryPool pool;

  public LookupBudget(Settings settings) {
    long share = MemoryPool.forOneCore(MemoryPool.Use.OPERATORS).capacity();
    long limit = settings.number(Setting.LOOKUP_MAX_BYTES.key(), Math.min(share, MAX_BYTES));
    if (limit < 1 || limit > MAX_BYTES) {
      throw settings.invalid(Setting.LOOKUP_MAX_BYTES, "from 1 to " + MAX_BYTES);
    }
    pool = new MemoryPool(limit);
  }

  void spend(long bytes) {
    if (!pool.tryReserve(bytes)) {
      throw new ForagerException(
          "Cannot join: the table on the right of JOIN needs over "
              + pool.capacity()
              + " bytes of memory in each task. Put the smaller table on the right, filter it, give"
              + " Java more memory with JAVA_OPTS=-Xmx..., or raise "
              + Setting.LOOKUP_MAX_BYTES
              + ".");
    }
  }
}

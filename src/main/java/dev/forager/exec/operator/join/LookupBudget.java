package dev.forager.exec.operator.join;

import dev.forager.error.ForagerException;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;

/** The memory that one task may spend on the lookup tables of a statement. */
public final class LookupBudget {

  /** Keeps every array of a lookup well below the 2 GiB that Java allows. */
  private static final long MAX_BYTES = 1L << 30;

  /** Growing arrays briefly need three times their contents, and the load needs the rest. */
  private static final int HEAP_SHARES = 4;

  private final long limit;
  private long spent;

  public LookupBudget(Settings settings) {
    Runtime runtime = Runtime.getRuntime();
    long share = runtime.maxMemory() / HEAP_SHARES / runtime.availableProcessors();
    limit = settings.number(Setting.LOOKUP_MAX_BYTES.key(), Math.min(share, MAX_BYTES));
    if (limit < 1 || limit > MAX_BYTES) {
      throw settings.invalid(Setting.LOOKUP_MAX_BYTES, "from 1 to " + MAX_BYTES);
    }
  }

  void spend(long bytes) {
    spent += bytes;
    if (spent > limit) {
      throw new ForagerException(
          "Cannot join: the table on the right of JOIN needs over "
              + limit
              + " bytes of memory in each task. Put the smaller table on the right, filter it, give"
              + " Java more memory with JAVA_OPTS=-Xmx..., or raise "
              + Setting.LOOKUP_MAX_BYTES
              + ".");
    }
  }
}

package dev.forager.plan.expression;

import java.io.Serializable;

/** One item of an {@code ORDER BY}. */
public record SortKey(Expression value, boolean descending, boolean nullsFirst)
    implements Serializable {
  /** Hive's default order. */
  public static SortKey ascending(Expression value) {
    return new SortKey(value, false, false);
  }

  public SortKey of(Expression other) {
    return new SortKey(other, descending, nullsFirst);
  }
}

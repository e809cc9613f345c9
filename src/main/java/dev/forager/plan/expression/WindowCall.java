package dev.forager.plan.expression;

import java.io.Serializable;
import java.util.Set;

/**
 * A function with {@code OVER}. Each argument of its call, and its filter, is a column or a
 * constant.
 *
 * @param skipsNulls {@code IGNORE NULLS}
 */
public record WindowCall(
    AggregateCall call, boolean distinct, boolean skipsNulls, WindowFrame frame)
    implements Serializable {
  /** The functions that only number rows. */
  public static final Set<String> RANKS = Set.of("row_number", "rank", "dense_rank");
}

package dev.forager.plan.expression;

import java.io.Serializable;

/**
 * The rows around each row that a window function sees. An end is a distance from that row, which
 * is negative for {@code PRECEDING}.
 *
 * @param byValue {@code RANGE}, where distances are in the order's value, and not in rows
 */
public record WindowFrame(boolean byValue, long start, long end) implements Serializable {
  public static final long FIRST = Long.MIN_VALUE;
  public static final long LAST = Long.MAX_VALUE;
  public static final WindowFrame WHOLE = new WindowFrame(false, FIRST, LAST);

  /** Whether an end lies at some distance in value. */
  public boolean measuresValues() {
    return byValue && ((start != FIRST && start != 0) || (end != LAST && end != 0));
  }
}

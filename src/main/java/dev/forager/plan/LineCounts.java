package dev.forager.plan;

import java.io.Serializable;

/** What became of a source's lines. Each line is in exactly one of the three counts. */
public record LineCounts(long skipped, long rejected, long parsed) implements Serializable {
  public static final LineCounts NONE = new LineCounts(0, 0, 0);

  public long lines() {
    return skipped + rejected + parsed;
  }

  public LineCounts plus(LineCounts other) {
    return new LineCounts(
        skipped + other.skipped, rejected + other.rejected, parsed + other.parsed);
  }
}

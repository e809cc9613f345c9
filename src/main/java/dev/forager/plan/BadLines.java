package dev.forager.plan;

/** What a load does with a line that its table cannot describe. */
public enum BadLines {
  /** Count it and keep it in the rejects table. */
  REJECT,
  /** Fail the load. */
  FAIL,
  /** Give the row that Hive gives, with NULL for what cannot be read. */
  NULL;

  public static BadLines of(Settings settings) {
    return settings.choice(Setting.BAD_LINES, BadLines.class);
  }
}

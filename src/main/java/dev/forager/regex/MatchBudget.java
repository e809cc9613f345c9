package dev.forager.regex;

/** How much one match may spend, so that one line cannot stall or crash a load. */
final class MatchBudget {
  /** About a tenth of a second; a dozen {@code (.*)} groups on a short line fit in it. */
  private static final long BASE_STEPS = 20_000_000;

  /** A search that reads on from every start is quadratic, and ordinary on lines of some KB. */
  private static final long MOST_QUADRATIC_STEPS = 1_000_000_000;

  private static final long STEPS_A_BYTE = 100;

  private MatchBudget() {}

  static long steps(int length) {
    return BASE_STEPS
        + STEPS_A_BYTE * length
        + Math.min(4L * length * length, MOST_QUADRATIC_STEPS);
  }

  /** The same for the byte machine, which passes several bytes in the time of one JDK step. */
  static long scannedBytes(int length) {
    return 4 * steps(length);
  }

  static MatchBudgetException outOfSteps() {
    return new MatchBudgetException("step");
  }

  static MatchBudgetException outOfStack() {
    return new MatchBudgetException("stack");
  }
}

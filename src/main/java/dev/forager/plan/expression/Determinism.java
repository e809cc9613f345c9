package dev.forager.plan.expression;

/** What may be assumed about the results of a function, from the most to the least. */
public enum Determinism {
  /** Equal arguments give equal results, so calls may be shared, remembered and made early. */
  DETERMINISTIC,
  /** Each call in the script is made for itself, for each row that needs its value. */
  VOLATILE,
  /** It says that it depends on the rows before, so it must see all of them, in their order. */
  STATEFUL;

  /** What holds of a value that depends on both. */
  Determinism and(Determinism other) {
    return compareTo(other) >= 0 ? this : other;
  }
}

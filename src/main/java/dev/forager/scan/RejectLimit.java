package dev.forager.scan;

import dev.forager.plan.LineCounts;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How many rejects a source may have before its load fails.
 *
 * @param fraction of all lines; if absent, the default rules hold
 */
record RejectLimit(OptionalDouble fraction) {
  static final String KEY = "forager.reject.limit";

  private static final int MANY = 100;
  private static final double LARGE_SHARE = 0.05;

  /** The session's setting, or else the source's. Every partition holds the table's properties. */
  static RejectLimit of(Source source, Settings session) {
    Settings settings =
        source.parts().isEmpty()
            ? session
            : session.over(source.parts().get(0).descriptor().properties());
    return new RejectLimit(
        settings.text(KEY).stream().mapToDouble(text -> parse(text, settings)).findFirst());
  }

  private static double parse(String text, Settings settings) {
    try {
      double fraction = Double.parseDouble(text);
      if (fraction >= 0 && fraction <= 1) {
        return fraction;
      }
    } catch (NumberFormatException e) {
      // Reported below, as a number out of range is.
    }
    throw settings.invalid(KEY, "a fraction from 0 to 1, such as 0.2");
  }

  /** The default rule that holds for a whole load and for each file. */
  static boolean isMany(LineCounts counts) {
    return counts.rejected() > MANY && share(counts) > LARGE_SHARE;
  }

  boolean isDefault() {
    return fraction.isEmpty();
  }

  /** The rule that the counts break, in words. */
  Optional<String> brokenBy(LineCounts counts) {
    if (fraction.isPresent()) {
      return share(counts) > fraction.getAsDouble()
          ? Optional.of("over " + KEY + "=" + fraction.getAsDouble())
          : Optional.empty();
    }
    if (share(counts) > 0.5) {
      return Optional.of("over half");
    }
    if (counts.rejected() > 0 && counts.parsed() == 0) {
      return Optional.of("all that were not skipped");
    }
    return isMany(counts) ? Optional.of("over " + MANY + " and over 5%") : Optional.empty();
  }

  private static double share(LineCounts counts) {
    return counts.rejected() / (double) Math.max(1, counts.lines());
  }
}

package dev.forager.source.account;

import com.google.common.collect.Sets;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How many rejects a load may have. Skipped lines are no part of it.
 *
 * @param fraction of the lines; if null, the default rules hold
 */
public record RejectLimit(@Nullable Double fraction) implements Serializable {

  static final RejectLimit DEFAULT = new RejectLimit(null);

  private static final int MANY = 100;
  private static final double LARGE_SHARE = 0.05;

  /** The session's setting, or else the source's. */
  public static RejectLimit of(Source source, Settings session) {
    return of(SourceSettings.of(source, session));
  }

  public static RejectLimit of(Settings settings) {
    return new RejectLimit(
        settings.text(Setting.REJECT_LIMIT).map(text -> parse(text, settings)).orElse(null));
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
    throw settings.invalid(Setting.REJECT_LIMIT, "a fraction from 0 to 1, such as 0.2");
  }

  /** The default rule that holds for a whole load and for each file. */
  static boolean isMany(LineCounts counts) {
    return counts.rejected() > MANY && share(counts) > LARGE_SHARE;
  }

  boolean isDefault() {
    return fraction == null;
  }

  /** The rule that the counts break, in words. */
  public Optional<String> brokenBy(LineCounts counts) {
    if (fraction != null) {
      return Optional.of("over " + Setting.REJECT_LIMIT + "=" + fraction)
          .filter(rule -> share(counts) > fraction);
    }
    if (share(counts) > 0.5) {
      return Optional.of("over half");
    }
    return isMany(counts) ? Optional.of("over " + MANY + " and over 5%") : Optional.empty();
  }

  /** The files to leave out, the worst kinds first, until the others are within the limit. */
  public <F> Set<F> culprits(Map<F, LineCounts> files) {
    Map<F, LineCounts> rest = new HashMap<>(files);
    rest.values().removeIf(counts -> isDefault() && isMany(counts));
    if (isBrokenBy(rest.values())) {
      rest.values().removeIf(counts -> brokenBy(counts).isPresent());
    }
    if (isBrokenBy(rest.values())) {
      rest.values().removeIf(counts -> share(counts) > LARGE_SHARE);
    }
    return Set.copyOf(Sets.difference(files.keySet(), rest.keySet()));
  }

  /** The sentence that ends a refusal. */
  public static String remedy() {
    return "To load the rest anyway, SET "
        + Setting.REJECT_LIMIT
        + " to a fraction, or to 1 for no limit.";
  }

  /** Such as {@code 2 of 3 lines were rejected}. */
  public static String account(LineCounts counts, String noun) {
    return String.format(
        Locale.ROOT,
        "%,d of %s %s rejected",
        counts.rejected(),
        RejectPhrases.count(counts.rejected() + counts.parsed(), noun),
        counts.rejected() == 1 ? "was" : "were");
  }

  private boolean isBrokenBy(Collection<LineCounts> files) {
    return brokenBy(files.stream().reduce(LineCounts.NONE, LineCounts::plus)).isPresent();
  }

  private static double share(LineCounts counts) {
    return counts.rejected() / (double) Math.max(1, counts.rejected() + counts.parsed());
  }
}

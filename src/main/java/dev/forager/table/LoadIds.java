package dev.forager.table;

import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Makes the ids of loads that have none from a run's log. They sort by time. */
public final class LoadIds {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** How long after its first try a run is sure to be remembered, and with it its loads' ids. */
  public static final Duration RETENTION = Duration.ofDays(30);

  private static final Pattern OWN = Pattern.compile("\\d{8}T\\d{6}-\\p{XDigit}{12}");

  private LoadIds() {}

  /** Whether a statement has this id from a run's log, so that a retry may ask for its receipts. */
  public static boolean isOfRun(String statementId) {
    return !OWN.matcher(statementId).matches();
  }

  public static String next() {
    return next(Clock.systemUTC());
  }

  public static String next(Clock clock) {
    return TIME.format(clock.instant()) + "-" + UUID.randomUUID().toString().substring(24);
  }
}

package dev.forager.table;

import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;

/** Makes the ids of loads that have none from a run's log. They sort by time. */
public final class LoadIds {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** How long after its first try a run is sure to be remembered, and with it its loads' ids. */
  public static final Duration RETENTION = Duration.ofDays(30);

  private LoadIds() {}

  public static String next() {
    return next(Clock.systemUTC());
  }

  public static String next(Clock clock) {
    return TIME.format(clock.instant()) + "-" + UUID.randomUUID().toString().substring(24);
  }
}

package dev.forager.session;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.BadLines;
import dev.forager.plan.Settings;
import java.util.List;
import java.util.Locale;

/** Catches a mistyped setting of Forager's own, which would otherwise do nothing in silence. */
final class KnownSettings {
  private static final List<String> KEYS =
      List.of(
          "forager.allow.empty",
          "forager.bad.lines",
          "forager.comment.prefix",
          "forager.field.count",
          "forager.incremental",
          "forager.incremental.continue",
          "forager.incremental.edited",
          "forager.incremental.name",
          "forager.incremental.wait",
          "forager.lookup.max.bytes",
          "forager.reject.limit",
          "forager.transform.timeout");

  private KnownSettings() {}

  static void check(String key, String value) {
    if (key.toLowerCase(Locale.ROOT).startsWith("forager.") && !KEYS.contains(key)) {
      throw new UsageException(
          "There is no setting %s. Forager's own are: %s."
              .formatted(Printable.of(key), String.join(", ", KEYS)));
    }
    Settings one = Settings.NONE.with(key, value);
    BadLines.of(one);
    one.timeZone();
  }
}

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
          "forager.field.least",
          "forager.incremental",
          "forager.incremental.continue",
          "forager.incremental.edited",
          "forager.incremental.name",
          "forager.incremental.wait",
          "forager.lookup.max.bytes",
          "forager.reject.limit",
          "forager.transform.timeout");

  /** A load leaves the first on a table, and a copy of that table's definition may repeat it. */
  private static final List<String> TABLE_ONLY =
      List.of("forager.created.by", "forager.json.keep.case");

  private KnownSettings() {}

  static void checkProperty(String key) {
    if (!TABLE_ONLY.contains(key)) {
      checkName(key);
    }
  }

  private static void checkName(String key) {
    if (key.toLowerCase(Locale.ROOT).startsWith("forager.") && !KEYS.contains(key)) {
      throw new UsageException(
          "There is no setting %s. Forager's own are: %s."
              .formatted(Printable.of(key), String.join(", ", KEYS)));
    }
  }

  static void check(String key, String value) {
    if (TABLE_ONLY.contains(key)) {
      throw new UsageException("Cannot SET " + key + ": it belongs in the table's TBLPROPERTIES.");
    }
    checkName(key);
    Settings one = Settings.NONE.with(key, value);
    BadLines.of(one);
    one.timeZone();
  }
}

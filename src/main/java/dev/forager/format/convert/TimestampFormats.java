package dev.forager.format.convert;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The table's {@code timestamp.formats}, which are tried in order, before the built-in spellings.
 */
public final class TimestampFormats {
  public static final String PROPERTY = "timestamp.formats";
  private static final int MAX_YEAR = 9999;

  private record Spelling(Format format, UnaryOperator<String> zones) {
    Spelling(DateTimeFormatter formatter, String pattern) {
      this(formatter.toFormat(), ZoneAbbreviations.spellingOut(pattern));
    }
  }

  private final List<Spelling> patterns;
  private final boolean millis;
  private final boolean epochs;

  private TimestampFormats(List<Spelling> patterns, boolean millis, boolean epochs) {
    this.patterns = List.copyOf(patterns);
    this.millis = millis;
    this.epochs = epochs;
  }

  static TimestampFormats of(Settings properties) {
    List<Spelling> patterns = new ArrayList<>();
    boolean millis = false;
    for (String listed : properties.text(PROPERTY).orElse("").split("(?<!\\\\),", -1)) {
      String pattern = listed.replace("\\,", ",").strip();
      switch (pattern) {
        case "" -> {}
        case "millis" -> millis = true;
        case "iso8601" -> patterns.add(new Spelling(DateTimeFormatter.ISO_OFFSET_DATE_TIME, ""));
        case "rfc1123" -> patterns.add(new Spelling(DateTimeFormatter.RFC_1123_DATE_TIME, ""));
        default -> patterns.add(new Spelling(compile(pattern), pattern));
      }
    }
    return new TimestampFormats(patterns, millis, false);
  }

  private static DateTimeFormatter compile(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "");
    if (letters.contains("Y") && !letters.contains("w")) {
      throw refused(pattern, "Y is the year of a week. Write yyyy");
    }
    if (letters.matches("[^aB]*[hK][^aB]*")) {
      throw refused(pattern, "it has a 12-hour clock and no AM or PM. Write HH, or add a");
    }
    try {
      DateTimeFormatterBuilder builder =
          new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
      if (letters.contains("y")) {
        // Strict resolution, which refuses 30 February, takes yyyy only with an era.
        builder.parseDefaulting(ChronoField.ERA, 1);
      }
      return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw refused(pattern, e.getMessage() + ". It must be a java.time pattern");
    }
  }

  private static UsageException refused(String pattern, String why) {
    return new UsageException(
        "Cannot use the pattern " + Printable.of(pattern) + " of " + PROPERTY + ": " + why + ".");
  }

  TimestampFormats withEpochs() {
    return new TimestampFormats(patterns, millis, true);
  }

  boolean hasPatterns() {
    return !patterns.isEmpty();
  }

  /** Whether a number is milliseconds since 1970, which Hive shows in UTC. */
  boolean takesMillis() {
    return millis;
  }

  /**
   * Whether a number that is nothing else is an instant, in seconds or by its size milliseconds.
   */
  boolean takesEpochs() {
    return epochs;
  }

  /** The wall-clock time, in the zone if the text has one of its own; null if no pattern fits. */
  @Nullable LocalDateTime parse(String text, ZoneId zone) {
    LocalDateTime time = null;
    for (int i = 0; time == null && i < patterns.size(); i++) {
      ParsePosition position = new ParsePosition(0);
      String full = patterns.get(i).zones.apply(text);
      if (patterns.get(i).format.parseObject(full, position) instanceof TemporalAccessor fields
          && position.getIndex() == full.length()) {
        time = resolve(fields, zone);
      }
    }

    return time == null || time.getYear() < 0 || time.getYear() > MAX_YEAR ? null : time;
  }

  private static @Nullable LocalDateTime resolve(TemporalAccessor fields, ZoneId zone) {
    try {
      LocalDate date = fields.query(TemporalQueries.localDate());
      LocalTime time = fields.query(TemporalQueries.localTime());
      LocalDateTime local =
          LocalDateTime.of(
              date == null ? partialDate(fields) : date, time == null ? LocalTime.MIDNIGHT : time);
      ZoneId offset = fields.query(TemporalQueries.offset());
      ZoneId written = offset != null ? offset : fields.query(TemporalQueries.zone());
      return written == null
          ? local
          : local.atZone(written).withZoneSameInstant(zone).toLocalDateTime();
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** As in Hive, what the pattern leaves out comes from 1 January 1970. */
  private static LocalDate partialDate(TemporalAccessor fields) {
    return LocalDate.of(
        field(fields, ChronoField.YEAR, 1970),
        field(fields, ChronoField.MONTH_OF_YEAR, 1),
        field(fields, ChronoField.DAY_OF_MONTH, 1));
  }

  private static int field(TemporalAccessor fields, ChronoField field, int fallback) {
    return fields.isSupported(field) ? fields.get(field) : fallback;
  }
}

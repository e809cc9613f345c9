package dev.forager.query.function;

import static java.util.Objects.requireNonNull;

import dev.forager.plan.Settings;
import dev.forager.query.function.WallTime.Field;
import dev.forager.query.kernel.ByteBuilder;
import dev.forager.query.kernel.Cells;
import dev.forager.query.kernel.Constant;
import dev.forager.query.kernel.Memo;
import dev.forager.query.kernel.RowFunction;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The functions that read, write and take apart times, in the session's zone. */
public final class Times {
  static final String DATE_PATTERN = "yyyy-MM-dd";
  static final String DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

  private Times() {}

  /** The call, with a slip in the constant pattern of a formatting function put right. */
  public static Call withIntendedPattern(Call call) {
    String pattern = call.text(1);
    return pattern != null && Set.of("from_unixtime", "date_format").contains(call.name())
        ? call.with(1, Constant.of(PatternLetters.forFormatting(pattern)))
        : call;
  }

  static @Nullable RowFunction unixTimestamp(Call call, Settings settings) {
    if (call.size() == 0 || !usesDefaultFormatter(settings)) {
      return null;
    }
    ZoneClock clock = new ZoneClock(settings.timeZone());
    if (call.takes(Kind.TIMESTAMP) || call.takes(Kind.DATE)) {
      return (arguments, row, out) -> {
        Cells.setWhole(out, row, clock.toInstant(Days.wallSecond(arguments[0], row)));
        return true;
      };
    }
    if (call.takes(Kind.STRING)) {
      return parser(DEFAULT_PATTERN, clock);
    }
    if (call.size() != 2 || !call.takesOnly(Kind.STRING, Kind.BOUNDED_TEXT)) {
      return null;
    }
    RowFunction general =
        Memo.of(new AnyTimeParser(settings.timeZone()), call.arguments(), call.type());
    String pattern = call.text(1);
    if (pattern == null) {
      return general;
    }
    requireWellFormed(pattern);
    RowFunction plain = parser(PatternLetters.forParsing(pattern), clock);
    return plain == null ? general : plain.orElse(() -> general);
  }

  static @Nullable RowFunction fromUnixTime(Call call, Settings settings) {
    TimePattern pattern =
        formatPattern(call.size() == 1 ? DEFAULT_PATTERN : call.text(1), settings);
    if (pattern == null) {
      return null;
    }
    ZoneClock clock = new ZoneClock(settings.timeZone());
    ByteBuilder text = new ByteBuilder();
    return (arguments, row, out) ->
        write(pattern, clock.toWall(Cells.whole(arguments[0], row)), 0, text, out, row);
  }

  /** As in Hive, a time that the zone skips is shown as the time that the clocks then showed. */
  static @Nullable RowFunction dateFormat(Call call, Settings settings) {
    TimePattern pattern = formatPattern(call.text(1), settings);
    boolean isTimestamp = call.kind(0) == Kind.TIMESTAMP;
    if (pattern == null || !(isTimestamp || call.kind(0) == Kind.DATE)) {
      return null;
    }
    ZoneClock clock = new ZoneClock(settings.timeZone());
    ByteBuilder text = new ByteBuilder();
    return (arguments, row, out) -> {
      long wall = clock.toWall(clock.toInstant(Days.wallSecond(arguments[0], row)));
      return write(pattern, wall, isTimestamp ? Cells.nanos(arguments[0], row) : 0, text, out, row);
    };
  }

  /** The cast to string of a date, or of a timestamp in whole seconds. */
  static @Nullable RowFunction toText(Kind source) {
    boolean isDate = source == Kind.DATE;
    if (!isDate && source != Kind.TIMESTAMP) {
      return null;
    }
    TimePattern pattern = requireNonNull(TimePattern.of(isDate ? DATE_PATTERN : DEFAULT_PATTERN));
    ByteBuilder text = new ByteBuilder();
    return (arguments, row, out) ->
        (isDate || Cells.nanos(arguments[0], row) == 0)
            && write(pattern, Days.wallSecond(arguments[0], row), 0, text, out, row);
  }

  /** {@code year}, {@code hour} and the like. */
  static @Nullable RowFunction part(Call call) {
    if (call.size() != 1 || !Days.holdsDay(call.kind(0))) {
      return null;
    }
    Field field = Field.valueOf(call.name().replace("ofmonth", "").toUpperCase(Locale.ROOT));
    Days days = new Days();
    WallTime time = new WallTime();
    return (arguments, row, out) -> {
      if (!time.setSecond(days.second(arguments[0], row))) {
        return false;
      }
      Cells.setWhole(out, row, time.get(field));
      return true;
    };
  }

  /** {@code from_utc_timestamp} and {@code to_utc_timestamp}, for a constant zone. */
  static @Nullable RowFunction shiftZone(Call call) {
    String zone = call.text(1);
    if (zone == null || call.kind(0) != Kind.TIMESTAMP) {
      return null;
    }
    ZoneClock clock = new ZoneClock(TimeZone.getTimeZone(zone).toZoneId());
    boolean fromUtc = call.name().startsWith("from");
    return (arguments, row, out) -> {
      long second = Cells.second(arguments[0], row);
      if (!WallTime.hasFourDigitYear(second)) {
        return false;
      }
      long shifted = fromUtc ? clock.toWall(second) : clock.toInstant(second);
      if (!WallTime.hasFourDigitYear(shifted)) {
        return false;
      }
      Cells.setTime(out, row, shifted, Cells.nanos(arguments[0], row));
      return true;
    };
  }

  /** Hive would give NULL for every row. */
  private static void requireWellFormed(String pattern) {
    try {
      AnyTimeParser.formatter(pattern);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("the pattern " + pattern + " is wrong", e);
    }
  }

  private static @Nullable TextFunction parser(String text, ZoneClock clock) {
    TimePattern pattern = TimePattern.of(text);
    if (pattern == null || !pattern.canParse()) {
      return null;
    }
    return (bytes, start, end, out, row) -> {
      long instant = pattern.parse(bytes, start, end, clock);
      if (instant == WallTime.INVALID) {
        return false;
      }
      Cells.setWhole(out, row, instant);
      return true;
    };
  }

  private static @Nullable TimePattern formatPattern(@Nullable String text, Settings settings) {
    TimePattern pattern =
        text != null && usesDefaultFormatter(settings) ? TimePattern.of(text) : null;
    return pattern != null && pattern.canFormat() ? pattern : null;
  }

  private static boolean write(
      TimePattern pattern, long wall, int nanos, ByteBuilder text, ColumnVector out, int row) {
    text.clear();
    if (!pattern.format(wall, nanos, text)) {
      return false;
    }
    text.copyTo(out, row);
    return true;
  }

  private static boolean usesDefaultFormatter(Settings settings) {
    return settings.text("hive.datetime.formatter").orElse("DATETIME").equalsIgnoreCase("DATETIME")
        && settings
            .text("hive.datetime.formatter.resolver.style")
            .orElse("SMART")
            .equalsIgnoreCase("SMART");
  }
}

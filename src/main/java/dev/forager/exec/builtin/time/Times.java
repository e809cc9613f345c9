package dev.forager.exec.builtin.time;

import static java.util.Objects.requireNonNull;

import dev.forager.bytes.Buffer;
import dev.forager.exec.builtin.time.WallTime.Field;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Memo;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.plan.Settings;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The functions that read, write and take apart times, in the session's zone. */
public final class Times {
  static final String DATE_PATTERN = "yyyy-MM-dd";
  static final String DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

  /** The years 0 to 9999, with a day to spare for the offsets of zones. */
  private static final long FIRST_UNIX_TIME = -62_167_219_200L - WallTime.DAY_SECONDS;

  private static final long LAST_UNIX_TIME = 253_402_300_799L + WallTime.DAY_SECONDS;

  private Times() {}

  public static @Nullable RowFunction unixTimestamp(KernelCall call, Settings settings) {
    if (!usesDefaultFormatter(settings)) {
      return null;
    }
    ZoneClock clock = new ZoneClock(settings.timeZone());
    if (call.takes(TypeKind.TIMESTAMP) || call.takes(TypeKind.DATE)) {
      return (arguments, row, out) -> {
        Cells.setWhole(out, row, clock.toInstant(Days.wallSecond(arguments[0], row)));
        return true;
      };
    }
    if (call.takes(TypeKind.STRING)) {
      return parser(DEFAULT_PATTERN, clock);
    }
    if (call.size() != 2 || !call.takesOnly(TypeKind.STRING, TypeKind.BOUNDED_TEXT)) {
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

  /** Whatever the pattern, it refuses a number that is too large to be seconds. */
  public static RowFunction fromUnixTime(KernelCall call, Settings settings) {
    TimePattern pattern =
        formatPattern(call.size() == 1 ? DEFAULT_PATTERN : call.text(1), settings);
    ZoneClock clock = new ZoneClock(settings.timeZone());
    Buffer text = new Buffer();
    return (arguments, row, out) -> {
      long second = Cells.whole(arguments[0], row);
      if (pattern != null && write(pattern, clock.toWall(second), 0, text, out, row)) {
        return true;
      }
      if (second < FIRST_UNIX_TIME || second > LAST_UNIX_TIME) {
        throw new IllegalArgumentException(
            ("%d seconds is outside the years 0 to 9999. For milliseconds, write x div 1000. To get"
                    + " NULL for a stray value, write if(x BETWEEN 0 AND 253402300799, x, NULL).")
                .formatted(second));
      }
      return false;
    };
  }

  /** As in Hive, a time that the zone skips is shown as the time that the clocks then showed. */
  public static @Nullable RowFunction dateFormat(KernelCall call, Settings settings) {
    TimePattern pattern = formatPattern(call.text(1), settings);
    boolean isTimestamp = call.kind(0) == TypeKind.TIMESTAMP;
    if (pattern == null || !(isTimestamp || call.kind(0) == TypeKind.DATE)) {
      return null;
    }
    ZoneClock clock = new ZoneClock(settings.timeZone());
    Buffer text = new Buffer();
    return (arguments, row, out) -> {
      long wall = clock.toWall(clock.toInstant(Days.wallSecond(arguments[0], row)));
      return write(pattern, wall, isTimestamp ? Cells.nanos(arguments[0], row) : 0, text, out, row);
    };
  }

  /** The cast to string of a date, or of a timestamp in whole seconds. */
  public static @Nullable RowFunction toText(TypeKind source) {
    boolean isDate = source == TypeKind.DATE;
    if (!isDate && source != TypeKind.TIMESTAMP) {
      return null;
    }
    TimePattern pattern = requireNonNull(TimePattern.of(isDate ? DATE_PATTERN : DEFAULT_PATTERN));
    Buffer text = new Buffer();
    return (arguments, row, out) ->
        (isDate || Cells.nanos(arguments[0], row) == 0)
            && write(pattern, Days.wallSecond(arguments[0], row), 0, text, out, row);
  }

  /** {@code year}, {@code hour} and the like. */
  public static @Nullable RowFunction part(KernelCall call) {
    if (!Days.holdsDay(call.kind(0))) {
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
  public static @Nullable RowFunction shiftZone(KernelCall call) {
    String zone = call.text(1);
    if (zone == null || call.kind(0) != TypeKind.TIMESTAMP) {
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
      TimePattern pattern, long wall, int nanos, Buffer text, ColumnVector out, int row) {
    text.clear();
    if (!pattern.format(wall, nanos, text)) {
      return false;
    }
    Cells.setText(out, row, text);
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

package dev.forager.exec.builtin.time;

import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.format.convert.ZoneAbbreviations;
import dev.forager.vector.Vectors;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * {@code unix_timestamp(text, pattern)} for every pattern and text. It stands in for Hive's, which
 * moves 30 February into the month, reads {@code hh} without AM or PM as midnight, and loses an
 * offset in the hour that is repeated when summer time ends.
 */
final class AnyTimeParser implements RowFunction {
  private final ZoneId zone;
  private String pattern = "";
  private @Nullable DateTimeFormatter formatter;
  private UnaryOperator<String> zones = UnaryOperator.identity();

  AnyTimeParser(ZoneId zone) {
    this.zone = zone;
  }

  /** The formatter of a pattern; throws {@link IllegalArgumentException} if it is malformed. */
  static DateTimeFormatter formatter(String pattern) {
    String intended = PatternLetters.forParsing(pattern);
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(intended)
        .toFormatter(Locale.US);
  }

  @Override
  public boolean apply(ColumnVector[] arguments, int row, ColumnVector out) {
    try {
      String wanted = Cells.text(arguments[1], row);
      if (formatter == null || !wanted.equals(pattern)) {
        formatter = formatter(wanted).withZone(zone);
        zones = ZoneAbbreviations.spellingOut(wanted);
        pattern = wanted;
      }
      ZonedDateTime time = parse(zones.apply(Cells.text(arguments[0], row)), formatter);
      if (time == null) {
        Vectors.setNull(out, row);
      } else {
        Cells.setWhole(out, row, time.toEpochSecond());
      }
    } catch (DateTimeException | IllegalArgumentException notATime) {
      Vectors.setNull(out, row);
    }
    return true;
  }

  private @Nullable ZonedDateTime parse(String text, DateTimeFormatter format) {
    TemporalAccessor written = format.parseUnresolved(text, new ParsePosition(0));
    if (written == null) {
      return null;
    }
    TemporalAccessor resolved = format.parse(text);
    LocalDate date = LocalDate.from(resolved);
    if (written.isSupported(ChronoField.DAY_OF_MONTH)) {
      // 24:00 is rightly the next day.
      boolean endOfDay =
          written.isSupported(ChronoField.HOUR_OF_DAY)
              && written.getLong(ChronoField.HOUR_OF_DAY) == 24;
      LocalDate named = endOfDay ? date.minusDays(1) : date;
      if (written.getLong(ChronoField.DAY_OF_MONTH) != named.getDayOfMonth()) {
        return null;
      }
    }
    return resolved.isSupported(ChronoField.INSTANT_SECONDS)
        ? ZonedDateTime.from(resolved)
        : date.atStartOfDay(zone);
  }
}

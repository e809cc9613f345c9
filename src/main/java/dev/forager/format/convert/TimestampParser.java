package dev.forager.format.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.Fault;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** Timestamps, which are wall-clock times: one with an offset becomes the session's local time. */
final class TimestampParser extends ScalarParser {
  private final TimestampColumnVector vector;
  private final ZoneId zone;
  private final ZoneRules zoneRules;
  private final TimestampFormats formats;
  private final DateTimeText text = new DateTimeText();

  // A formatter is slow, and neighbouring lines of a log often have the same time.
  private byte[] lastFormatted = {};
  private @Nullable LocalDateTime lastTime;

  TimestampParser(TimestampColumnVector vector, ScalarParsers conversions, Faults faults) {
    super(
        vector,
        conversions,
        faults.invalid(
            "give its pattern, as in SERDEPROPERTIES"
                + " ('timestamp.formats'='dd/MMM/yyyy:HH:mm:ss Z'), or 'millis'"));
    this.vector = vector;
    zone = conversions.zone();
    zoneRules = zone.getRules();
    formats = conversions.timestampFormats();
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    if (formats.hasPatterns() || !text.readPlainDateTime(bytes, start, end)) {
      return tolerate(bytes, start, end, row);
    }
    set(row, text.epochSecond(), text.nanos());
    return null;
  }

  @Override
  @Nullable Fault convert(byte[] bytes, int start, int end, int row) {
    LocalDateTime formatted = formats.hasPatterns() ? formatted(bytes, start, end) : null;
    if (formatted != null) {
      set(row, formatted.toEpochSecond(ZoneOffset.UTC), formatted.get(ChronoField.NANO_OF_SECOND));
      return null;
    }
    if (formats.takesMillis() && text.readMillis(bytes, start, end)) {
      set(row, text.epochSecond(), text.nanos());
      return null;
    }
    if (!text.read(bytes, start, end)
        && !(formats.takesEpochs() && text.readEpoch(bytes, start, end))) {
      return invalid;
    }
    long second = text.epochSecond();
    if (text.offsetSeconds() != DateTimeText.NO_OFFSET) {
      second -= text.offsetSeconds();
      second += zoneRules.getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
    }
    set(row, second, text.nanos());
    return null;
  }

  private @Nullable LocalDateTime formatted(byte[] bytes, int start, int end) {
    if (!Arrays.equals(bytes, start, end, lastFormatted, 0, lastFormatted.length)) {
      lastFormatted = Arrays.copyOfRange(bytes, start, end);
      lastTime = formats.parse(new String(lastFormatted, UTF_8), zone);
    }
    return lastTime;
  }

  private void set(int row, long epochSecond, int nanos) {
    vector.isNull[row] = false;
    vector.time[row] = epochSecond * 1000 + nanos / 1_000_000;
    vector.nanos[row] = nanos;
  }
}

package dev.forager.exec.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.exec.builtin.time.WallTime;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.vector.Vectors;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZUtil;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Casts from text, by the parsers that read the fields of a table. */
final class TextCasts {
  private static final int DATE_LENGTH = "yyyy-MM-dd".length();
  private static final int YEAR_LENGTH = "yyyy".length();

  /** A text that Hive rightly takes for midnight: it names no time of day, or that one. */
  private static final Pattern MIDNIGHT =
      Pattern.compile(
          "[-+]?\\d+-\\d+-\\d+( ?(Z|UTC|GMT|\\+[\\d:]+|\\p{Alpha}+/[\\w/]+))?|(.*[ T])?0?0:0?0\\b.*");

  /** Only a time can have a zone. Hive's parser would take any digits behind a date for one. */
  private static final Pattern HAS_TIME = Pattern.compile("\\d[ T]\\d\\d?:\\d");

  private TextCasts() {}

  static @Nullable TextFunction to(TypeInfo type, Settings settings) {
    return switch (TypeKind.of(type)) {
      case WHOLE, DOUBLE, SMALL_DECIMAL -> number(new Parser(type, settings));
      case DATE -> date(new Parser(type, settings));
      case TIMESTAMP -> timestamp(new Parser(type, settings), settings.timeZone());
      default -> null;
    };
  }

  /** A field's parser takes spellings that a cast does not, so it sees only the plainest. */
  private static TextFunction number(Parser parser) {
    return (bytes, start, end, out, row) -> {
      for (int i = start; i < end; i++) {
        if ((bytes[i] < '0' || bytes[i] > '9') && bytes[i] != '.' && bytes[i] != '-') {
          return false;
        }
      }
      return parser.applyTo(bytes, start, end, out, row);
    };
  }

  /** As in Hive, whatever follows the date plays no part. */
  private static TextFunction date(Parser parser) {
    return (bytes, start, end, out, row) -> {
      int dateEnd = start + DATE_LENGTH;
      return (end == dateEnd || (end > dateEnd && (bytes[dateEnd] == ' ' || bytes[dateEnd] == 'T')))
          && bytes[start + YEAR_LENGTH] == '-'
          && parser.applyTo(bytes, start, dateEnd, out, row);
    };
  }

  /** Takes every value, because Hive's cast drops offsets and times of day that it cannot read. */
  private static TextFunction timestamp(Parser parser, ZoneId zone) {
    return (bytes, start, end, out, row) -> {
      int first = start;
      while (first < end && bytes[first] == ' ') {
        first++;
      }
      boolean dashed = end - first > YEAR_LENGTH && bytes[first + YEAR_LENGTH] == '-';
      if (!dashed || !parser.applyTo(bytes, first, end, out, row)) {
        Timestamp time = unusualTime(new String(bytes, start, end - start, UTF_8).trim(), zone);
        if (time == null) {
          Vectors.setNull(out, row);
        } else {
          Cells.setTime(out, row, time.toEpochSecond(), time.getNanos());
        }
      }
      return true;
    };
  }

  private static @Nullable Timestamp unusualTime(String text, ZoneId zone) {
    Timestamp hives = PrimitiveObjectInspectorUtils.getTimestampFromString(text);
    if (hives == null) {
      return null;
    }
    ZonedDateTime zoned = HAS_TIME.matcher(text).find() ? zoned(text) : null;
    if (zoned != null) {
      return new Timestamp(zoned.withZoneSameInstant(zone).toLocalDateTime());
    }
    boolean isMidnight = Math.floorMod(hives.toEpochMilli(), WallTime.DAY_SECONDS * 1000L) == 0;
    return isMidnight && !MIDNIGHT.matcher(text).matches() ? null : hives;
  }

  private static @Nullable ZonedDateTime zoned(String text) {
    try {
      return TimestampTZUtil.parse(text).getZonedDateTime();
    } catch (DateTimeException namesNoZone) {
      return null;
    }
  }

  /** A {@link FieldParser} belongs to a vector, which is known only at the first row. */
  private static final class Parser implements TextFunction {
    private final Column column;
    private final Settings settings;
    private @Nullable FieldParser parser;

    Parser(TypeInfo type, Settings settings) {
      this.column = new Column("value", type.getTypeName());
      this.settings = settings;
    }

    @Override
    public boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row) {
      if (parser == null) {
        parser = ScalarParsers.of(settings).scalar(column.name(), column.typeInfo(), out);
      }
      return parser.parse(bytes, start, end, row) == null;
    }
  }
}

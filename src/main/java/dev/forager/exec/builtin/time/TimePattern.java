package dev.forager.exec.builtin.time;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.exec.builtin.time.WallTime.Field;
import dev.forager.exec.call.IntegralTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern of {@code DateTimeFormatter} whose parts all have a fixed width, for bytes. */
final class TimePattern {
  /** A run of one letter, a quoted text, or another character that stands for itself. */
  private static final Pattern TOKEN =
      Pattern.compile("([a-zA-Z])\\1*|'[^']+'(?!')|[ -/:-@_|&&[^#']]");

  private static final byte[] MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec".getBytes(US_ASCII);
  private static final int MONTH_LETTERS = 3;
  private static final int NANO_DIGITS = 9;
  private static final int MAX_OFFSET_SECONDS = 18 * 3600;

  private enum Form {
    TEXT,
    DIGITS,
    MONTH_NAME,
    FRACTION,
    /** {@code +0800}. */
    OFFSET,
    /** {@code Z}, or by its width {@code +0800} or {@code +08:00}. */
    ISO_OFFSET
  }

  /** The field matters for digits and the month's name, and the character for a text. */
  private record Part(Form form, int width, Field field, byte character) {
    Part(Form form, int width, Field field) {
      this(form, width, field, (byte) 0);
    }
  }

  private final Part[] parts;
  private final WallTime time = new WallTime();
  private int offset;

  private TimePattern(List<Part> parts) {
    this.parts = parts.toArray(Part[]::new);
  }

  /** The pattern, or null if it has a part that is not handled here. */
  static @Nullable TimePattern of(String pattern) {
    List<Part> parts = new ArrayList<>();
    Matcher token = TOKEN.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = token.end()) {
      if (!token.region(at, pattern.length()).lookingAt()) {
        return null;
      }
      if (token.group(1) == null) {
        for (byte character : token.group().replace("'", "").getBytes(UTF_8)) {
          parts.add(new Part(Form.TEXT, 1, Field.SECOND, character));
        }
      } else {
        Part part = part(token.group());
        if (part == null) {
          return null;
        }
        parts.add(part);
      }
    }
    return new TimePattern(parts);
  }

  private static @Nullable Part part(String letters) {
    return switch (letters) {
      case "yyyy", "uuuu" -> new Part(Form.DIGITS, 4, Field.YEAR);
      case "MM" -> new Part(Form.DIGITS, 2, Field.MONTH);
      case "MMM" -> new Part(Form.MONTH_NAME, MONTH_LETTERS, Field.MONTH);
      case "dd" -> new Part(Form.DIGITS, 2, Field.DAY);
      case "HH" -> new Part(Form.DIGITS, 2, Field.HOUR);
      case "mm" -> new Part(Form.DIGITS, 2, Field.MINUTE);
      case "ss" -> new Part(Form.DIGITS, 2, Field.SECOND);
      case "SSS", "SSSSSS", "SSSSSSSSS" -> new Part(Form.FRACTION, letters.length(), Field.SECOND);
      case "X", "XX" -> new Part(Form.ISO_OFFSET, 5, Field.SECOND);
      case "Z", "ZZ", "ZZZ" -> new Part(Form.OFFSET, 5, Field.SECOND);
      case "XXX" -> new Part(Form.ISO_OFFSET, 6, Field.SECOND);
      default -> null;
    };
  }

  boolean canFormat() {
    return count(Form.OFFSET) + count(Form.ISO_OFFSET) == 0;
  }

  /** Whether it has a date and then each finer field in turn, once, as far as it goes. */
  boolean canParse() {
    List<Field> fields =
        Arrays.stream(parts)
            .filter(part -> part.form == Form.DIGITS || part.form == Form.MONTH_NAME)
            .map(Part::field)
            .sorted()
            .toList();
    List<Field> all = List.of(Field.values());
    long offsets = count(Form.OFFSET) + count(Form.ISO_OFFSET);
    return fields.contains(Field.DAY)
        && fields.equals(all.subList(0, Math.min(fields.size(), all.size())))
        && offsets <= (fields.contains(Field.HOUR) ? 1 : 0)
        && count(Form.FRACTION) <= (fields.contains(Field.SECOND) ? 1 : 0);
  }

  /** Returns false, with nothing appended, if the year has not four digits. */
  boolean format(long wallSecond, int nanos, Buffer out) {
    if (!time.setSecond(wallSecond)) {
      return false;
    }
    for (Part part : parts) {
      switch (part.form) {
        case DIGITS -> out.writeDigits(time.get(part.field), part.width);
        case FRACTION ->
            out.writeDigits(nanos / IntegralTypes.powerOfTen(NANO_DIGITS - part.width), part.width);
        case MONTH_NAME -> {
          int end = time.get(Field.MONTH) * MONTH_LETTERS;
          out.writeRange(MONTHS, end - MONTH_LETTERS, end);
        }
        default -> out.write(part.character);
      }
    }
    return true;
  }

  /** The instant in seconds, or {@link WallTime#INVALID} for all but a plain and valid spelling. */
  long parse(byte[] bytes, int start, int end, ZoneClock clock) {
    offset = Integer.MIN_VALUE;
    int at = start;
    for (Part part : parts) {
      if (part.form == Form.ISO_OFFSET && at < end && bytes[at] == 'Z') {
        offset = 0;
        at++;
      } else if (at + part.width <= end && read(part, bytes, at)) {
        at += part.width;
      } else {
        return WallTime.INVALID;
      }
    }
    long wall = at == end ? time.toSecond() : WallTime.INVALID;
    if (wall == WallTime.INVALID) {
      return wall;
    }
    return offset == Integer.MIN_VALUE ? clock.toInstant(wall) : wall - offset;
  }

  private boolean read(Part part, byte[] bytes, int at) {
    return switch (part.form) {
      case TEXT -> bytes[at] == part.character;
      case DIGITS -> set(part.field, digits(bytes, at, part.width));
      case MONTH_NAME -> set(part.field, month(bytes, at));
      case FRACTION -> digits(bytes, at, part.width) >= 0;
      case OFFSET, ISO_OFFSET ->
          (part.width == 5 || bytes[at + 3] == ':') && readOffset(bytes, at, at + part.width - 2);
    };
  }

  private boolean set(Field field, int value) {
    time.set(field, value);
    return value >= 0;
  }

  private boolean readOffset(byte[] bytes, int sign, int minutesAt) {
    int hours = digits(bytes, sign + 1, 2);
    int minutes = digits(bytes, minutesAt, 2);
    int seconds = hours * 3600 + minutes * 60;
    offset = bytes[sign] == '-' ? -seconds : seconds;
    return (bytes[sign] == '+' || bytes[sign] == '-')
        && hours >= 0
        && minutes >= 0
        && minutes < 60
        && seconds <= MAX_OFFSET_SECONDS;
  }

  /** The number, or -1. */
  private static int digits(byte[] bytes, int start, int count) {
    int value = 0;
    for (int i = start; i < start + count; i++) {
      if (bytes[i] < '0' || bytes[i] > '9') {
        return -1;
      }
      value = value * 10 + bytes[i] - '0';
    }
    return value;
  }

  /** The month from 1, or -1. */
  private static int month(byte[] bytes, int at) {
    for (int i = 0; i < MONTHS.length; i += MONTH_LETTERS) {
      if (bytes[at] == MONTHS[i]
          && bytes[at + 1] == MONTHS[i + 1]
          && bytes[at + 2] == MONTHS[i + 2]) {
        return i / MONTH_LETTERS + 1;
      }
    }
    return -1;
  }

  private long count(Form form) {
    return Arrays.stream(parts).filter(part -> part.form == form).count();
  }
}

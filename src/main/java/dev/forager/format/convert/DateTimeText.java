package dev.forager.format.convert;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads the built-in spellings of a date and time, without making objects: {@code yyyy-MM-dd},
 * {@code yyyy/MM/dd} or {@code yyyyMMdd}; then optionally a space or T and {@code HH[:mm[:ss[.f]]]}
 * (or {@code HHmm[ss[.f]]} after T, or {@code HH:mm:ss[.f]} after a dash), and an offset. One
 * thread uses it at a time.
 */
final class DateTimeText {
  static final int NO_OFFSET = Integer.MIN_VALUE;

  private static final int DATE_LENGTH = "yyyy-MM-dd".length();
  private static final int DATE_TIME_LENGTH = "yyyy-MM-dd HH:mm:ss".length();
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int NANOS_PER_SECOND = 1_000_000_000;
  private static final int NANO_DIGITS = 9;
  private static final int MAX_OFFSET_HOURS = 18;

  /** The times whose year has four digits. */
  private static final long FIRST_SECOND = LocalDate.of(0, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  /** OpenX's SerDe takes a whole number of this length for milliseconds. */
  private static final int MILLIS_LENGTH = 13;

  /** Far enough below zero that any sum of fields with it stays negative. */
  private static final int BAD = -1_000_000;

  private byte[] bytes = {};
  private int at;
  private int end;

  private int lastDate = BAD;
  private long epochDay;
  private int secondOfDay;
  private int nanos;
  private int offsetSeconds;

  long epochDay() {
    return epochDay;
  }

  /** The wall-clock time as written, taken as UTC. */
  long epochSecond() {
    return epochDay * SECONDS_PER_DAY + secondOfDay;
  }

  int nanos() {
    return nanos;
  }

  int offsetSeconds() {
    return offsetSeconds;
  }

  /** Reads exactly {@code yyyy-MM-dd}. */
  boolean readPlainDate(byte[] text, int start, int stop) {
    return stop - start == DATE_LENGTH && plainDate(text, start);
  }

  /** Reads exactly {@code yyyy-MM-dd HH:mm:ss}, or that with T, and up to nine decimals. */
  boolean readPlainDateTime(byte[] text, int start, int stop) {
    int fraction = start + DATE_TIME_LENGTH;
    if (stop < fraction
        || (text[start + 10] != ' ' && text[start + 10] != 'T')
        || text[start + 13] != ':'
        || text[start + 16] != ':'
        || !plainDate(text, start)
        || !setTime(pair(text, start + 11), pair(text, start + 14), pair(text, start + 17))) {
      return false;
    }
    nanos = 0;
    if (stop == fraction) {
      return true;
    }
    begin(text, fraction, stop);
    return stop - fraction <= 1 + NANO_DIGITS && skip('.') && fraction() && at == end;
  }

  /** Reads any of the spellings. */
  boolean read(byte[] text, int start, int stop) {
    begin(text, start, stop);
    secondOfDay = 0;
    nanos = 0;
    offsetSeconds = NO_OFFSET;
    return date() && (at == end || (time() && (at == end || (offset() && at == end))));
  }

  /** Reads a number of milliseconds since 1970. */
  boolean readMillis(byte[] text, int start, int stop) {
    return sinceEpoch(text, start, stop, 1000);
  }

  /** Reads a number of seconds since 1970, or of milliseconds if it is long enough. */
  boolean readEpoch(byte[] text, int start, int stop) {
    int length = Spellings.skipDigits(text, Spellings.skipSign(text, start, stop), stop) - start;
    return sinceEpoch(text, start, stop, length >= MILLIS_LENGTH ? 1000 : 1);
  }

  private boolean sinceEpoch(byte[] text, int start, int stop, int unitsPerSecond) {
    begin(text, start, stop);
    int sign = skip('-') ? -1 : 1;
    int first = at;
    long units = 0;
    while (at - first < Digits.MAX && atDigit()) {
      units = units * 10 + (bytes[at++] - '0');
    }
    nanos = 0;
    if (at == first || (skip('.') && !fraction()) || at < end) {
      return false;
    }
    long spareNanos = sign * ((units % unitsPerSecond * NANOS_PER_SECOND + nanos) / unitsPerSecond);
    long second = sign * (units / unitsPerSecond) + Math.floorDiv(spareNanos, NANOS_PER_SECOND);
    nanos = Math.floorMod(spareNanos, NANOS_PER_SECOND);
    lastDate = BAD;
    epochDay = Math.floorDiv(second, SECONDS_PER_DAY);
    secondOfDay = Math.floorMod(second, SECONDS_PER_DAY);
    offsetSeconds = 0;
    return second >= FIRST_SECOND && second < END_SECOND;
  }

  private void begin(byte[] text, int start, int stop) {
    bytes = text;
    at = start;
    end = stop;
  }

  private boolean plainDate(byte[] text, int start) {
    int year = pair(text, start) * 100 + pair(text, start + 2);
    return text[start + 4] == '-'
        && text[start + 7] == '-'
        && setDate(year, pair(text, start + 5), pair(text, start + 8));
  }

  private boolean date() {
    int year = number(4, 4);
    char separator = at < end && bytes[at] == '/' ? '/' : '-';
    if (!skip(separator)) {
      return setDate(year, number(2, 2), number(2, 2));
    }
    int month = number(1, 2);
    return skip(separator) && setDate(year, month, number(1, 2));
  }

  private boolean time() {
    boolean iso = skip('T') || skip('t');
    boolean dashed = !iso && skip('-');
    if (!iso && !dashed && !skip(' ')) {
      return false;
    }
    int hour = number(1, 2);
    boolean colons = skip(':');
    if (!colons && !(iso && atDigit())) {
      // In "10-15" the dash may as well stand before minutes as before an offset.
      return !dashed && (at == end || bytes[at] != '-') && setTime(hour, 0, 0);
    }
    int minute = colons ? number(1, 2) : number(2, 2);
    if (colons ? !skip(':') : !atDigit()) {
      // XML writes a date with its offset as 2012-02-11-05:00.
      return !dashed && setTime(hour, minute, 0);
    }
    int second = colons ? number(1, 2) : number(2, 2);
    return setTime(hour, minute, second) && (!(skip('.') || skip(',')) || fraction());
  }

  /** Decimals past the ninth must be zeros, so that nothing is cut. */
  private boolean fraction() {
    int first = at;
    nanos = number(1, NANO_DIGITS);
    if (at == first) {
      return false;
    }
    for (int digits = at - first; digits < NANO_DIGITS; digits++) {
      nanos *= 10;
    }
    while (at < end && bytes[at] == '0') {
      at++;
    }
    return true;
  }

  private boolean offset() {
    skip(' ');
    if (Spellings.isWord(bytes, at, end, "z")
        || Spellings.isWord(bytes, at, end, "utc")
        || Spellings.isWord(bytes, at, end, "gmt")) {
      at = end;
      offsetSeconds = 0;
      return true;
    }
    boolean west = skip('-');
    if (!west && !skip('+')) {
      return false;
    }
    int hours = number(2, 2);
    int minutes = skip(':') || atDigit() ? number(2, 2) : 0;
    if (hours < 0 || hours > MAX_OFFSET_HOURS || minutes < 0 || minutes > 59) {
      return false;
    }
    offsetSeconds = (west ? -60 : 60) * (hours * 60 + minutes);
    return true;
  }

  private boolean setDate(int year, int month, int day) {
    if (year < 0 || month < 1 || month > 12 || day < 1) {
      return false;
    }
    // Lines of a log share their day with their neighbours.
    int date = (year * 100 + month) * 100 + day;
    if (date != lastDate) {
      if (day > Month.of(month).length(Year.isLeap(year))) {
        return false;
      }
      lastDate = date;
      epochDay = LocalDate.of(year, month, day).toEpochDay();
    }
    return true;
  }

  private boolean setTime(int hour, int minute, int second) {
    if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    secondOfDay = (hour * 60 + minute) * 60 + second;
    return true;
  }

  private static int pair(byte[] text, int start) {
    int tens = text[start] - '0';
    int ones = text[start + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? BAD : tens * 10 + ones;
  }

  private int number(int fewestDigits, int mostDigits) {
    int first = at;
    int value = 0;
    while (at - first < mostDigits && atDigit()) {
      value = value * 10 + (bytes[at++] - '0');
    }
    return at - first < fewestDigits ? BAD : value;
  }

  private boolean atDigit() {
    return at < end && Spellings.isDigit(bytes[at]);
  }

  private boolean skip(char expected) {
    boolean found = at < end && bytes[at] == expected;
    if (found) {
      at++;
    }
    return found;
  }
}

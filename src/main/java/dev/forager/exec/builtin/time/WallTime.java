package dev.forager.exec.builtin.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * The fields of a time on the wall clock. It keeps the last day that it worked out, because the
 * lines of a log share theirs with their neighbours.
 */
public final class WallTime {
  public static final int DAY_SECONDS = 86_400;
  static final long INVALID = Long.MIN_VALUE;

  private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * DAY_SECONDS;
  private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * DAY_SECONDS;

  enum Field {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND
  }

  private int year;
  private int month;
  private int day;
  private int hour;
  private int minute;
  private int second;
  private LocalDate lastDate = LocalDate.EPOCH;
  private long lastEpochDay;

  static boolean hasFourDigitYear(long time) {
    return time >= FIRST_SECOND && time < END_SECOND;
  }

  /** Takes a time in seconds from 1970. Returns false if its year has not four digits. */
  boolean setSecond(long time) {
    if (!hasFourDigitYear(time)) {
      return false;
    }
    long epochDay = Math.floorDiv(time, DAY_SECONDS);
    if (epochDay != lastEpochDay) {
      lastEpochDay = epochDay;
      lastDate = LocalDate.ofEpochDay(epochDay);
    }
    year = lastDate.getYear();
    month = lastDate.getMonthValue();
    day = lastDate.getDayOfMonth();
    int ofDay = Math.floorMod(time, DAY_SECONDS);
    hour = ofDay / 3600;
    minute = ofDay / 60 % 60;
    second = ofDay % 60;
    return true;
  }

  /** The fields as seconds from 1970, or {@link #INVALID}. None of them may be negative. */
  long toSecond() {
    if (year != lastDate.getYear()
        || month != lastDate.getMonthValue()
        || day != lastDate.getDayOfMonth()) {
      if (year < 1
          || month < 1
          || month > 12
          || day < 1
          || day > Month.of(month).length(Year.isLeap(year))) {
        return INVALID;
      }
      lastDate = LocalDate.of(year, month, day);
      lastEpochDay = lastDate.toEpochDay();
    }
    return hour > 23 || minute > 59 || second > 59
        ? INVALID
        : lastEpochDay * DAY_SECONDS + hour * 3600L + minute * 60L + second;
  }

  int get(Field field) {
    return switch (field) {
      case YEAR -> year;
      case MONTH -> month;
      case DAY -> day;
      case HOUR -> hour;
      case MINUTE -> minute;
      case SECOND -> second;
    };
  }

  void set(Field field, int value) {
    switch (field) {
      case YEAR -> year = value;
      case MONTH -> month = value;
      case DAY -> day = value;
      case HOUR -> hour = value;
      case MINUTE -> minute = value;
      case SECOND -> second = value;
    }
  }
}

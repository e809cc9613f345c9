package dev.forager.exec.builtin.time;

import java.util.regex.Pattern;

/** Reads the two commonest slips in time patterns as they were meant. */
public final class PatternLetters {
  private static final Pattern QUOTED_OR_LETTER = Pattern.compile("'[^']*'|[a-zA-Z]");

  private PatternLetters() {}

  /** Y is the year of the week. Beside a month or a day, and with no week, the year was meant. */
  public static String forFormatting(String pattern) {
    return hasAny(pattern, "Md") && !hasAny(pattern, "w") ? replace(pattern, "Y", "y") : pattern;
  }

  /** And h, the hour from 1 to 12, cannot be read without AM or PM, so H was meant. */
  static String forParsing(String pattern) {
    return forFormatting(hasAny(pattern, "aB") ? pattern : replace(pattern, "h", "H"));
  }

  private static boolean hasAny(String pattern, String letters) {
    return QUOTED_OR_LETTER
        .matcher(pattern)
        .results()
        .anyMatch(part -> letters.contains(part.group()));
  }

  private static String replace(String pattern, String letter, String other) {
    return QUOTED_OR_LETTER
        .matcher(pattern)
        .replaceAll(part -> part.group().equals(letter) ? other : "$0");
  }
}

package dev.forager.regex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives {@code \b} one meaning on every JDK. Hive's JDKs take a letter of any script for part of a
 * word, and those from 19 on only an ASCII one. A load must not depend on which of them runs it.
 */
public final class WordBoundaries {
  /** Quoted text, or an escape. */
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\b\\{g}|\\\\c?.");

  /** With this flag a boundary is Unicode's, on every JDK. */
  private static final Pattern UNICODE_FLAG = Pattern.compile("\\(\\?[a-z]*U");

  /** The letter from outside the BMP makes a lookbehind step by code points. */
  private static final String BASE = "[\\p{L}\\p{Nd}\uD801\uDC00]";

  private static final String WORD = "[\\p{L}\\p{Nd}_]";

  /** An accent belongs to the word that it follows. A lookbehind needs a bound on their number. */
  private static final String AFTER_BASE = "(?<=" + BASE + "\\p{Mn}{0,8})";

  private static final String BOUNDARY =
      "(?:%1$s(?!%2$s|\\p{Mn})|(?<=_)(?!%2$s)|(?=%2$s)(?<!_)(?!%1$s))".formatted(AFTER_BASE, WORD);

  private WordBoundaries() {}

  /** The regex, with each boundary spelled out as Hive's JDKs define it. */
  public static String inAnyScript(String regex) {
    if (UNICODE_FLAG.matcher(regex).find()) {
      return regex;
    }
    return ESCAPE
        .matcher(regex)
        .replaceAll(escape ->
            switch (escape.group()) {
              case "\\b" -> Matcher.quoteReplacement(BOUNDARY);
              case "\\B" -> Matcher.quoteReplacement("(?!" + BOUNDARY + ")");
              default -> "$0";
            });
  }
}

package dev.forager.regex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives {@code \b} one meaning on every JDK. Hive's JDKs take a letter of any script for part of a
 * word, and those from 19 on only an ASCII one. A load must not depend on which of them runs it.
 */
public final class WordBoundaries {
  /** Quoted text, a boundary, or another escape. */
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|(?<boundary>\\\\(?:B|b(?!\\{g})))|\\\\c?.");

  private WordBoundaries() {}

  /** The regex, with boundaries that know all scripts. */
  public static String inAnyScript(String regex) {
    Matcher escape = ESCAPE.matcher(regex);
    return escape.replaceAll(found -> escape.group("boundary") == null ? "$0" : "(?U:$0)");
  }
}

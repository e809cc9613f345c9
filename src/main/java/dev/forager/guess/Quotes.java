package dev.forager.guess;

import dev.forager.error.Printable;
import java.util.Locale;

/** Spells text from the user's file so that it stays text in a script. */
final class Quotes {
  private static final int EXCERPT_LENGTH = 160;

  private Quotes() {}

  /** Semicolons and <code>${</code> are escaped too, for clients that act on them inside quotes. */
  static String literal(String text) {
    StringBuilder literal = new StringBuilder("'");
    int previous = 0;
    for (int character : text.codePoints().toArray()) {
      String plain = Character.toString(character);
      if (character == '\\' || character == '\'') {
        literal.append('\\').append(plain);
      } else if (character == '\t') {
        literal.append("\\t");
      } else if (character == ';' || (character == '{' && previous == '$') || isHidden(plain)) {
        String escape = character <= Byte.MAX_VALUE ? "\\%03o" : "\\u%04x";
        plain.chars().forEach(unit -> literal.append(String.format(Locale.ROOT, escape, unit)));
      } else {
        literal.append(plain);
      }
      previous = character;
    }
    return literal.append('\'').toString();
  }

  private static boolean isHidden(String character) {
    return !Printable.of(character).equals(character);
  }

  /** A name from {@link Names}, which may still be a reserved word. */
  static String name(String name) {
    return '`' + name + '`';
  }

  static String comment(String text) {
    return "-- " + Printable.of(text).replace("${", "$ {");
  }

  static String excerpt(String text) {
    if (text.codePointCount(0, text.length()) <= EXCERPT_LENGTH) {
      return Printable.of(text);
    }
    return Printable.of(text.substring(0, text.offsetByCodePoints(0, EXCERPT_LENGTH))) + "...";
  }
}

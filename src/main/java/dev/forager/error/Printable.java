package dev.forager.error;

import java.util.Locale;

/** Makes text from logs safe to show: on a terminal, control characters are commands. */
public final class Printable {
  private Printable() {}

  /** The text on one line, with control and invisible formatting characters spelled out. */
  public static String of(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    text.codePoints().forEach(character -> append(shown, character));
    return shown.toString();
  }

  private static void append(StringBuilder shown, int character) {
    switch (character) {
      case '\t' -> shown.append("\\t");
      case '\n' -> shown.append("\\n");
      case '\r' -> shown.append("\\r");
      default -> {
        if (isVisible(character)) {
          shown.appendCodePoint(character);
        } else {
          shown.append(
              String.format(Locale.ROOT, character < 0x100 ? "\\x%02x" : "\\u%04x", character));
        }
      }
    }
  }

  private static boolean isVisible(int character) {
    int type = Character.getType(character);
    return type != Character.CONTROL
        && type != Character.FORMAT
        && type != Character.LINE_SEPARATOR
        && type != Character.PARAGRAPH_SEPARATOR;
  }
}

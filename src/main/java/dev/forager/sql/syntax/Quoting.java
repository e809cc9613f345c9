package dev.forager.sql.syntax;

/** Follows HiveQL text a character at a time, and knows whether it is inside quotes. */
final class Quoting {
  private static final char NONE = 0;

  private char quote = NONE;
  private boolean escaped;

  void advance(char character) {
    if (escaped) {
      escaped = false;
    } else if (character == '\\' && quote != '`') {
      escaped = true;
    } else if (quote == NONE && (character == '\'' || character == '"' || character == '`')) {
      quote = character;
    } else if (character == quote) {
      quote = NONE;
    }
  }

  /** Whether the next character has its plain meaning. */
  boolean isPlain() {
    return quote == NONE && !escaped;
  }

  boolean isInName() {
    return quote == '`';
  }

  boolean isInLiteral() {
    return quote == '\'' || quote == '"';
  }

  boolean isAfterBackslash() {
    return escaped;
  }
}

package dev.forager.guess;

import dev.forager.plan.Column;

/**
 * A column of the proposed table.
 *
 * @param type as a script spells it, or {@link #UNKNOWN} until the values have been seen
 * @param timeFormat the pattern that a timestamp needs, or empty
 * @param note a comment for the reader, or empty
 */
record GuessedColumn(String name, String type, String timeFormat, String note) {
  static final String UNKNOWN = "";
  static final String STRING = "string";
  static final String BIGINT = "bigint";
  static final String DOUBLE = "double";
  static final String DATE = "date";
  static final String TIMESTAMP = "timestamp";

  GuessedColumn(String name, String type) {
    this(name, type, "", "");
  }

  Column column() {
    return new Column(name, type.equals(UNKNOWN) ? STRING : type.replace("`", ""));
  }
}

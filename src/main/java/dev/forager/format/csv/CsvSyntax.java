package dev.forager.format.csv;

import dev.forager.plan.Settings;

/**
 * The characters of an OpenCSVSerde table, for all who read or write it.
 *
 * @param escape the quote itself, unless the table declares another
 */
public record CsvSyntax(String separator, char quote, char escape) {
  /** What Hive's reader takes for the escape where a table declares none. */
  public static final char BACKSLASH = '\\';

  public static CsvSyntax of(Settings properties) {
    char quote = character(properties, "quoteChar");
    char named = character(properties, "escapeChar");
    String separator = properties.text("separatorChar").orElse(",");
    // Hive takes a double quote as the escape to mean the default.
    CsvSyntax syntax = new CsvSyntax(separator, quote, named == '"' ? quote : named);
    if (separator.isEmpty()
        || separator.charAt(0) == quote
        || separator.charAt(0) == (syntax.declaresEscape() ? named : BACKSLASH)) {
      throw properties.invalid("separatorChar", "text that differs from quoteChar and escapeChar");
    }
    return syntax;
  }

  public boolean declaresEscape() {
    return escape != quote;
  }

  private static char character(Settings properties, String key) {
    String text = properties.text(key).orElse("\"");
    if (text.length() != 1 || text.charAt(0) > Byte.MAX_VALUE) {
      throw properties.invalid(key, "one ASCII character");
    }
    return text.charAt(0);
  }
}

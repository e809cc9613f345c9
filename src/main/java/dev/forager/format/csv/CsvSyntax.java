package dev.forager.format.csv;

import dev.forager.format.LineParser;
import dev.forager.format.row.LineSyntax;
import dev.forager.format.row.RowLayout;
import dev.forager.plan.Settings;

/**
 * The characters of an OpenCSVSerde table, for all who read or write it.
 *
 * @param escape the quote itself, unless the table declares another
 */
public record CsvSyntax(String separator, char quote, char escape) implements LineSyntax {
  public static final String SEPARATOR = "separatorChar";

  /** What Hive's reader takes for the escape where a table declares none. */
  public static final char BACKSLASH = '\\';

  /**
   * Set for files whose writer puts every value in quotes, as a load does. An empty field without
   * them is then a NULL, where Hive reads an empty string.
   */
  public static final String QUOTES_ALL = "forager.internal.csv.quotes.all";

  public static CsvSyntax of(Settings properties) {
    char quote = character(properties, "quoteChar");
    char named = character(properties, "escapeChar");
    String separator = properties.text(SEPARATOR).orElse(",");
    // Hive takes a double quote as the escape to mean the default.
    CsvSyntax syntax = new CsvSyntax(separator, quote, named == '"' ? quote : named);
    if (separator.isEmpty()
        || separator.charAt(0) == quote
        || separator.charAt(0) == (syntax.declaresEscape() ? named : BACKSLASH)) {
      throw properties.invalid(SEPARATOR, "text that differs from quoteChar and escapeChar");
    }
    return syntax;
  }

  @Override
  public LineParser parser(RowLayout layout) {
    return new CsvParser(layout, this);
  }

  @Override
  public HiveParity hiveParity() {
    return HiveParity.PLAIN_LINES;
  }

  /** A spreadsheet's empty row has its commas. */
  @Override
  public String blanks() {
    return " \t\r\n" + (separator.length() == 1 ? separator : "");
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

package dev.forager.format.registry;

import dev.forager.format.csv.CsvSyntax;
import dev.forager.plan.BadLines;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How a table's files divide into lines.
 *
 * @param recordDelimiter what ends a line; empty for LF, CRLF and CR
 * @param quoting the CSV syntax, if a quoted field may hold line breaks
 * @param commentPrefix empty if there are no comments
 * @param lenient whether to read as Hive does, with no check of what the bytes seem to be
 */
public record TextLayout(
    Charset charset,
    String recordDelimiter,
    @Nullable CsvSyntax quoting,
    String commentPrefix,
    long headerLines,
    int footerLines,
    boolean lenient) {

  public static final String HEADER_LINES = "skip.header.line.count";
  public static final String FOOTER_LINES = "skip.footer.line.count";

  private static final int MOST_FOOTER_LINES = 10_000;

  /** Lines with nothing declared but their charset. */
  public static TextLayout plain(Charset charset) {
    return new TextLayout(charset, "", null, "", 0, 0, false);
  }

  static TextLayout of(TableFormat format, Settings session) {
    Settings table = format.properties();
    Settings settings = session.over(table.values());
    boolean lenient = BadLines.of(settings) == BadLines.NULL;
    boolean csv = format.rows() == RowFormat.CSV && !lenient;
    boolean hasLines = !FileFormat.holdsOnlyRows(format.table().inputFormat());
    return new TextLayout(
        format.charset(),
        table
            .text(Setting.RECORD_DELIMITER)
            .or(() -> session.text(Setting.RECORD_DELIMITER))
            .orElse(""),
        csv ? format.syntax(CsvSyntax.class) : null,
        settings.text(Setting.COMMENT_PREFIX).orElse(""),
        hasLines ? lineCount(table, HEADER_LINES, Integer.MAX_VALUE) : 0,
        hasLines ? lineCount(table, FOOTER_LINES, MOST_FOOTER_LINES) : 0,
        lenient);
  }

  private static int lineCount(Settings table, String key, int most) {
    long count = table.number(key, 0);
    if (count < 0 || count > most) {
      throw table.invalid(key, "a number of lines from 0 to " + most);
    }
    return (int) count;
  }
}

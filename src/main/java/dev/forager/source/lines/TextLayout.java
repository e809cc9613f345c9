package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.Formats;
import dev.forager.format.csv.CsvSyntax;
import dev.forager.plan.BadLines;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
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
  public static final String CHARSET = "serialization.encoding";

  public static final String HEADER_LINES = "skip.header.line.count";
  public static final String FOOTER_LINES = "skip.footer.line.count";

  private static final int MOST_FOOTER_LINES = 10_000;

  /** These hold rows alone, although their tables often inherit a text table's header count. */
  private static final Pattern ROW_FILES =
      Pattern.compile("org\\.apache\\.hadoop\\.hive\\.ql\\.io\\.(orc|parquet|avro|RCFile).*");

  /** Lines with nothing declared but their charset. */
  public static TextLayout plain(Charset charset) {
    return new TextLayout(charset, "", null, "", 0, 0, false);
  }

  /** The layout that a table's properties and the session's settings declare. */
  public static TextLayout of(Descriptor descriptor, Settings session) {
    Settings table = new Settings(descriptor.properties());
    Settings settings = session.over(descriptor.properties());
    boolean lenient = BadLines.of(settings) == BadLines.NULL;
    boolean csv = descriptor.serde().equals(Formats.CSV) && !lenient;
    boolean hasLines = !ROW_FILES.matcher(descriptor.inputFormat()).matches();
    return new TextLayout(
        charset(table),
        table
            .text(Setting.RECORD_DELIMITER)
            .or(() -> session.text(Setting.RECORD_DELIMITER))
            .orElse(""),
        csv ? CsvSyntax.of(table) : null,
        settings.text(Setting.COMMENT_PREFIX).orElse(""),
        hasLines ? lineCount(table, HEADER_LINES, Integer.MAX_VALUE) : 0,
        hasLines ? lineCount(table, FOOTER_LINES, MOST_FOOTER_LINES) : 0,
        lenient);
  }

  private static Charset charset(Settings table) {
    try {
      return table.text(CHARSET).map(name -> Charset.forName(name.strip())).orElse(UTF_8);
    } catch (IllegalArgumentException e) {
      throw table.invalid(CHARSET, "a charset that Java knows, such as GBK or UTF-16");
    }
  }

  private static int lineCount(Settings table, String key, int most) {
    long count = table.number(key, 0);
    if (count < 0 || count > most) {
      throw table.invalid(key, "a number of lines from 0 to " + most);
    }
    return (int) count;
  }
}

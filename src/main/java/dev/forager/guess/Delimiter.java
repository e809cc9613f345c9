package dev.forager.guess;

import dev.forager.error.Printable;
import dev.forager.format.csv.CsvSyntax;
import dev.forager.format.registry.RowFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.serde.serdeConstants;

/** What separates fields, and whether double quotes may enclose one. */
record Delimiter(String text, boolean quoted) {

  Proposal proposal(String description, List<GuessedColumn> fields) {
    if (quoted) {
      return new Proposal(description, RowFormat.CSV, Map.of(CsvSyntax.SEPARATOR, text), fields);
    }
    boolean oneByte = text.length() == 1 && text.charAt(0) <= Byte.MAX_VALUE;
    RowFormat rows = oneByte ? RowFormat.DELIMITED : RowFormat.MULTI_DELIMITED;
    return new Proposal(description, rows, Map.of(serdeConstants.FIELD_DELIM, text), fields);
  }

  List<FileSample.Line> records(FileSample sample) {
    return sample.filledLines(quoted ? new CsvSyntax(text, '"', '"') : null);
  }

  /** Counts quickly, to rank candidates by. The real parser has the last word. */
  int[] countsIn(List<FileSample.Line> lines) {
    Pattern quotedField = quotedField();
    return lines.stream()
        .map(line -> quoted ? quotedField.matcher(line.text()).replaceAll("q") : line.text())
        .mapToInt(line -> (line.length() - line.replace(text, "").length()) / text.length())
        .toArray();
  }

  /** Finds a whole field in quotes, whose own quotes are doubled or follow a backslash. */
  Pattern quotedField() {
    return Pattern.compile(
        "(?s)(?<=^|%1$s) ?\"(?:(?:[^\"]++|\"\")*+|(?:[^\"\\\\]++|\\\\.)*+)\" ??(?=%1$s|$)"
            .formatted(Pattern.quote(text)));
  }

  String shown() {
    return "'" + Printable.of(text) + "'";
  }
}

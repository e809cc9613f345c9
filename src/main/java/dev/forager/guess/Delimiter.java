package dev.forager.guess;

import dev.forager.error.Printable;
import dev.forager.format.Formats;
import dev.forager.format.csv.CsvSyntax;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What separates fields, and whether double quotes may enclose one. */
record Delimiter(String text, boolean quoted) {

  Proposal proposal(String description, List<GuessedColumn> fields) {
    if (quoted) {
      return new Proposal(description, Formats.CSV, Map.of("separatorChar", text), fields);
    }
    boolean oneByte = text.length() == 1 && text.charAt(0) <= Byte.MAX_VALUE;
    String serde = oneByte ? Formats.SIMPLE : Formats.MULTI_DELIMIT;
    return new Proposal(description, serde, Map.of("field.delim", text), fields);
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

package dev.forager.guess;

import dev.forager.plan.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Logs that name their columns in a {@code #Fields} line, as IIS and CloudFront write them. */
final class W3cLog {
  private static final Pattern FIELDS = Pattern.compile("(?i)^#fields[:\\s]\\s*(?=\\S)");

  private W3cLog() {}

  static Optional<Proposal> propose(FileSample sample) {
    List<FileSample.Line> declarations =
        sample.filledLines().stream().filter(line -> FIELDS.matcher(line.text()).find()).toList();
    if (declarations.isEmpty()) {
      return Optional.empty();
    }
    List<String> titles = titles(declarations.get(0));
    for (FileSample.Line later : declarations) {
      if (!titles(later).equals(titles)) {
        throw sample.refusal(
            "its #Fields change at line %d. Split the file there, and load each part on its own."
                .formatted(later.number()));
      }
    }
    Names names = new Names();
    List<GuessedColumn> fields = new ArrayList<>();
    for (String title : titles) {
      String name = names.add(title, "c" + (fields.size() + 1));
      fields.add(
          new GuessedColumn(
              name, LogTemplate.isText(name) ? GuessedColumn.STRING : GuessedColumn.UNKNOWN));
    }
    List<String> rows =
        sample.filledLines().stream()
            .map(FileSample.Line::text)
            .filter(text -> !text.startsWith("#"))
            .toList();
    boolean tabs = rows.stream().filter(text -> text.contains("\t")).count() * 2 > rows.size();
    String delimiter = tabs ? "\t" : " ";
    Proposal plain = proposal(new Delimiter(delimiter, false), fields);
    Proposal quoted = proposal(new Delimiter(delimiter, true), fields);
    boolean quotes = Trial.run(quoted, sample).parsed() > Trial.run(plain, sample).parsed();
    return Optional.of(ValueTypes.complete(quotes ? quoted : plain, sample));
  }

  private static List<String> titles(FileSample.Line line) {
    return List.of(FIELDS.matcher(line.text()).replaceFirst("").strip().split("\\s+"));
  }

  private static Proposal proposal(Delimiter delimiter, List<GuessedColumn> fields) {
    return delimiter
        .proposal("a W3C extended log", fields)
        .withLayout(Setting.COMMENT_PREFIX.key(), "#");
  }
}

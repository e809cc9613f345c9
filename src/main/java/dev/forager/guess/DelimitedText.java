package dev.forager.guess;

import dev.forager.format.registry.TextLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** CSV and its relatives, with or without a header, and with or without title rows above it. */
final class DelimitedText {
  private static final int MOST_FIELDS = 2000;
  private static final int MOST_PADDED_TITLES = 10;
  private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");
  private static final Pattern COMMON_TITLE =
      Pattern.compile(
          "(?i)(?:.*[_ ])?(?:id|name|title|type|key|value|code|city|country|e-?mail|description"
              + "|text|label|category|status|url|address|date|time)");

  private final FileSample sample;
  private final Delimiters.Fit fit;

  /** The lines from the first that has the usual number of fields. */
  private final List<FileSample.Line> lines;

  private DelimitedText(FileSample sample, Delimiters.Fit fit) {
    this.sample = sample;
    this.fit = fit;
    List<FileSample.Line> records = fit.delimiter().records(sample);
    lines = records.subList(fit.titles(), records.size());
  }

  static Optional<Proposal> propose(FileSample sample) {
    return Delimiters.best(sample).map(fit -> new DelimitedText(sample, fit).proposal());
  }

  private Proposal proposal() {
    if (fit.fields() > MOST_FIELDS) {
      throw sample.refusal(
          "%s splits its lines into %d fields, and the limit is %d."
              .formatted(fit.delimiter().shown(), fit.fields(), MOST_FIELDS));
    }
    Proposal unnamed = named(IntStream.range(0, fit.fields()).mapToObj(i -> "").toList());
    Trial trial = Trial.run(skipping(unnamed, lines.get(0).index()), sample);
    boolean aligned = trial.firstRejectIndex() > lines.get(0).index();
    int header = aligned ? paddedTitles(trial) : 0;
    if (aligned && header < trial.parsed() && isHeader(trial, header)) {
      FileSample.Line line = lines.get(header);
      String note =
          header + fit.titles() == 0
              ? "Its first line is a header."
              : "Line " + line.number() + " is a header, and the lines above it are titles.";
      Proposal proposal = skipping(named(row(trial, header)), line.index() + 1);
      return typed(proposal.withNote(note));
    }
    // With no header to vouch for them, odd first lines are rejected, and so kept, not skipped.
    String note =
        "It seems to have no header. If it has, set '%s'.".formatted(TextLayout.HEADER_LINES);
    return typed(unnamed.withNote(note));
  }

  private Proposal typed(Proposal proposal) {
    return ThousandsDots.guard(ValueTypes.complete(proposal, sample), fit.delimiter(), sample);
  }

  private Proposal named(List<String> titles) {
    Names names = new Names();
    List<GuessedColumn> fields = new ArrayList<>();
    for (String title : titles) {
      fields.add(
          new GuessedColumn(names.add(title, "c" + (fields.size() + 1)), GuessedColumn.UNKNOWN));
    }
    return fit.delimiter().proposal("fields separated by " + fit.delimiter().shown(), fields);
  }

  private static Proposal skipping(Proposal proposal, int lines) {
    return proposal.withLayout(TextLayout.HEADER_LINES, Integer.toString(lines));
  }

  private List<String> row(Trial trial, int row) {
    return IntStream.range(0, fit.fields()).mapToObj(i -> trial.texts(i).get(row).strip()).toList();
  }

  /** A spreadsheet pads its title rows with empty cells. */
  private int paddedTitles(Trial trial) {
    int titles = 0;
    while (titles < Math.min(MOST_PADDED_TITLES, trial.parsed() - 1)
        && trial.firstRejectIndex() > lines.get(titles + 1).index()
        && row(trial, titles).stream().filter(cell -> !cell.isEmpty()).count() * 2
            <= fit.fields()) {
      titles++;
    }
    return titles;
  }

  /** A header has words above columns of numbers or times, or else words that tables use. */
  private boolean isHeader(Trial trial, int row) {
    boolean standsOut = false;
    List<String> cells = row(trial, row);
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      List<String> below = trial.texts(i).subList(row + 1, trial.parsed());
      if (ValueTypes.meansNull(cell) || YEAR.matcher(cell).matches()) {
        continue;
      }
      if (ValueTypes.areData(List.of(cell))) {
        return false;
      }
      boolean isWord = cell.chars().noneMatch(Character::isDigit);
      standsOut |=
          !below.contains(cell)
              && (ValueTypes.areData(below)
                  || (isWord && COMMON_TITLE.matcher(cell).matches())
                  || (isWord && below.size() > 2 && allHoldDigits(below)));
    }
    return standsOut;
  }

  private static boolean allHoldDigits(List<String> values) {
    return values.stream().allMatch(value -> value.chars().anyMatch(Character::isDigit));
  }
}

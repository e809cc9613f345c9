package dev.forager.guess;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Keeps a column of numbers such as {@code 1.200} as text where that may be twelve hundred, as it
 * is in the countries whose spreadsheets write a decimal comma, and so do not delimit with one.
 */
final class ThousandsDots {
  private static final Pattern EITHER = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile(
          "-?\\d[\\d.]*,(?:\\d{1,2}|\\d{4,})|-?\\d{1,3}\\.\\d{3}(?:(?:\\.\\d{3})+|,\\d+)");

  private ThousandsDots() {}

  /** The typed proposal, with strings in place of the numbers that are in doubt. */
  static Proposal guard(Proposal typed, Delimiter delimiter, FileSample sample) {
    List<GuessedColumn> fields = typed.fields();
    if (fields.stream().noneMatch(ThousandsDots::isFractional)) {
      return typed;
    }
    Trial trial =
        Trial.run(
            typed.withFields(
                fields.stream()
                    .map(f -> new GuessedColumn(f.name(), GuessedColumn.STRING))
                    .toList()),
            sample);
    List<Integer> doubtful = new ArrayList<>();
    boolean hasDecimalPoint = false;
    boolean hasDecimalComma = false;
    for (int i = 0; i < fields.size(); i++) {
      List<String> values = trial.texts(i).stream().map(String::strip).toList();
      if (!isFractional(fields.get(i))) {
        hasDecimalComma |= values.stream().anyMatch(DECIMAL_COMMA.asMatchPredicate());
      } else if (values.stream().allMatch(ThousandsDots::mayBeWhole)) {
        doubtful.add(i);
      } else {
        hasDecimalPoint = true;
      }
    }
    String text = delimiter.text();
    if (!hasDecimalComma && !text.contains(";") && (hasDecimalPoint || text.strip().equals(","))) {
      return typed;
    }
    List<GuessedColumn> guarded = new ArrayList<>(fields);
    for (int i : doubtful) {
      String name = fields.get(i).name();
      String note =
          "is 1.200 a fraction? Then declare a double. If it is 1200, select cast(replace(%s, '.', '') AS bigint)"
              .formatted(Quotes.name(name));
      guarded.set(i, new GuessedColumn(name, GuessedColumn.STRING, "", note));
    }
    return typed.withFields(guarded);
  }

  private static boolean isFractional(GuessedColumn field) {
    return field.type().equals(GuessedColumn.DOUBLE) || field.type().startsWith("decimal");
  }

  private static boolean mayBeWhole(String value) {
    return ValueTypes.meansNull(value)
        || value.matches("-?\\d+")
        || EITHER.matcher(value).matches();
  }
}

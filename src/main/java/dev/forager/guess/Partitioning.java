package dev.forager.guess;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How the target is partitioned by one of its times.
 *
 * @param time an expression for a row's date or timestamp
 * @param days how many different days the whole input seems to hold
 */
record Partitioning(String time, double days) {
  /** Under Hive's limit of 1,000 partitions a statement, with room for a low estimate. */
  private static final int MOST_PARTITIONS = 750;

  private static final double SECONDS_A_DAY = (double) Duration.ofDays(1).toSeconds();

  /** The years 2001 to 2096, in seconds. */
  private static final double FIRST_EPOCH = 1e9;

  private static final double LAST_EPOCH = 4e9;

  private static final Pattern NAMES_TIME =
      Pattern.compile("\\w*(?:time|date|stamp|epoch|created)\\w*|(?:\\w+_)?(?:ts|at)|msec");

  enum Unit {
    DAY("date", "to_date(%s)"),
    MONTH("string", "date_format(%s, 'yyyy-MM')"),
    YEAR("int", "year(%s)");

    final String type;
    final String expression;

    Unit(String type, String expression) {
      this.type = type;
      this.expression = expression;
    }
  }

  /** Uses the first time that most rows have, and takes a timestamp before a date or a number. */
  static Optional<Partitioning> choose(List<GuessedColumn> fields, Trial trial, double scale) {
    return IntStream.range(0, fields.size())
        .filter(i -> trial.numbers(i).size() * 2 > trial.parsed())
        .boxed()
        .sorted(Comparator.comparing(i -> !fields.get(i).type().equals(GuessedColumn.TIMESTAMP)))
        .flatMap(i -> by(fields.get(i), trial.numbers(i), scale).stream())
        .findFirst();
  }

  private static Optional<Partitioning> by(GuessedColumn field, List<Double> values, double scale) {
    String column = Quotes.name(field.name());
    if (field.type().equals(GuessedColumn.TIMESTAMP) || field.type().equals(GuessedColumn.DATE)) {
      return Optional.of(new Partitioning(column, days(values, scale)));
    }
    if (!NAMES_TIME.matcher(field.name()).matches() || field.type().startsWith("decimal")) {
      return Optional.empty();
    }
    for (int unit : new int[] {1, 1000, 1_000_000}) {
      List<Double> seconds = values.stream().map(value -> value / unit).toList();
      if (seconds.stream().allMatch(second -> second >= FIRST_EPOCH && second <= LAST_EPOCH)) {
        String whole = field.type().equals(GuessedColumn.DOUBLE) ? "floor(" + column + ")" : column;
        String time = "from_unixtime(" + (unit == 1 ? whole : whole + " DIV " + unit) + ")";
        return Optional.of(new Partitioning(time, days(seconds, scale)));
      }
    }
    return Optional.empty();
  }

  private static double days(List<Double> seconds, double scale) {
    long seen = seconds.stream().map(time -> Math.floor(time / SECONDS_A_DAY)).distinct().count();
    if (scale == 1) {
      return (double) seen;
    }
    // If the sample's halves lie apart in time, the rest of the file goes on at that pace.
    int half = seconds.size() / 2;
    double drift =
        Math.abs(
            median(seconds.subList(half, seconds.size())) - median(seconds.subList(0, half + 1)));
    return (double) seen + 2 * drift * (scale - 1) / SECONDS_A_DAY;
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  Unit unit() {
    return days <= MOST_PARTITIONS
        ? Unit.DAY
        : days <= 25 * MOST_PARTITIONS ? Unit.MONTH : Unit.YEAR;
  }

  String expression() {
    return unit().expression.formatted(time);
  }
}

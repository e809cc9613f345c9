package dev.forager.guess;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.LineParser;
import dev.forager.format.convert.Spellings;
import dev.forager.format.convert.TimestampFormats;
import dev.forager.format.registry.TableFormat;
import dev.forager.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Chooses the types of one table's fields. A type is taken only if it holds every value of the
 * sample without loss, and it is wide, because the rest of the file is unseen.
 */
final class ValueTypes {

  static final String WEB_TIME = "dd/MMM/yyyy:HH:mm:ss Z";

  /** No leading zero and no plus sign: those mark ids and phone numbers. */
  private static final Pattern WHOLE = Pattern.compile("-?(?:0|[1-9]\\d{0,17})");

  private static final Pattern FRACTION =
      Pattern.compile(
          "-?(?:(?:0|[1-9]\\d{0,37})?\\.\\d{1,38}(?:[eE][-+]?\\d{1,3})?|\\d[eE][-+]\\d{1,3})");
  private static final Pattern YEAR_FIRST = Pattern.compile("(?s)\\d{4}[-/]\\d.*|\\d{8}T.*");
  private static final Pattern DATE_ONLY = Pattern.compile("\\d{4}[-/]\\d\\d?[-/]\\d\\d?");
  private static final Pattern NAMES_MONTH =
      Pattern.compile("(?:\\d\\d?[-/ ])?[a-zA-Z]{3}.{4,40}\\w");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(?s)\\d\\d?([-/.])\\d\\d?\\1(?:\\d{4}|\\d\\d)(?: .*)?");

  private static final List<String> CLOCKS = List.of("[ H:mm[:ss[.SSS]]]", " h:mm[:ss] a");
  private static final List<String> NAMED_MONTHS =
      List.of(
          WEB_TIME,
          "dd/MMM/yyyy:HH:mm:ss[.SSS]",
          "rfc1123",
          "d-MMM-yyyy[ H:mm[:ss[.SSS]]]",
          "d MMM yyyy[ H:mm[:ss[.SSS]]]",
          "MMM d, yyyy",
          "MMMM d, yyyy",
          "EEE MMM dd HH:mm:ss[.SSSSSS] yyyy",
          "EEE MMM dd HH:mm:ss Z yyyy");

  /** The date patterns chosen so far, which hold for all of the table's timestamps. */
  private final Set<String> datePatterns = new HashSet<>();

  /** Gives the fields of unknown type the types that their values suggest. */
  static Proposal complete(Proposal proposal, FileSample sample) {
    Trial trial = Trial.run(proposal, sample);
    ValueTypes types = new ValueTypes();
    List<GuessedColumn> fields = new ArrayList<>();
    for (GuessedColumn field : proposal.fields()) {
      boolean unknown = field.type().equals(GuessedColumn.UNKNOWN);
      fields.add(unknown ? types.field(field.name(), trial.texts(fields.size())) : field);
    }
    return proposal.withFields(fields);
  }

  /** Whether the values are numbers, truth values or times, even if they must stay strings. */
  static boolean areData(List<String> texts) {
    GuessedColumn field = new ValueTypes().field("value", texts);
    return !field.type().equals(GuessedColumn.STRING) || !field.note().isEmpty();
  }

  GuessedColumn field(String name, List<String> texts) {
    List<String> values = present(texts);
    if (values.isEmpty()) {
      return new GuessedColumn(name, GuessedColumn.STRING);
    }
    if (values.stream().allMatch(value -> value.matches("(?i)true|false"))) {
      return new GuessedColumn(name, "boolean");
    }
    return number(name, values).orElseGet(() -> time(name, values));
  }

  /** A time if the values are times, else a string. */
  GuessedColumn time(String name, List<String> texts) {
    List<String> values = present(texts);
    if (values.isEmpty()) {
      return new GuessedColumn(name, GuessedColumn.STRING);
    }
    if (all(values, YEAR_FIRST) && areTimestamps(values, "")) {
      return new GuessedColumn(
          name, all(values, DATE_ONLY) ? GuessedColumn.DATE : GuessedColumn.TIMESTAMP);
    }
    if (all(values, YEAR_LAST)) {
      return yearLast(name, values);
    }
    // A pattern is tried before the built-in spellings, not in place of them.
    if (!all(values, NAMES_MONTH)) {
      return new GuessedColumn(name, GuessedColumn.STRING);
    }
    return NAMED_MONTHS.stream()
        .filter(format -> areTimestamps(values, format))
        .map(format -> new GuessedColumn(name, GuessedColumn.TIMESTAMP, format, ""))
        .findFirst()
        .orElse(new GuessedColumn(name, GuessedColumn.STRING));
  }

  private GuessedColumn yearLast(String name, List<String> values) {
    String separator = values.get(0).replaceFirst("(?s)\\d+(.).*", "$1");
    String dayFirst = String.join(separator, "d", "M", "yyyy");
    String monthFirst = String.join(separator, "M", "d", "yyyy");
    for (String clock : CLOCKS) {
      boolean byDay = areTimestamps(values, dayFirst + clock);
      boolean byMonth = areTimestamps(values, monthFirst + clock);
      if (byDay != byMonth && !datePatterns.contains(byDay ? monthFirst : dayFirst)) {
        String date = byDay ? dayFirst : monthFirst;
        datePatterns.add(date);
        return new GuessedColumn(name, GuessedColumn.TIMESTAMP, date + clock, "");
      }
      if (byDay || byMonth) {
        String note =
            "day or month first? For a timestamp, add '%s'='%s' or '%s'"
                .formatted(TimestampFormats.PROPERTY, dayFirst + clock, monthFirst + clock);
        return new GuessedColumn(name, GuessedColumn.STRING, "", note);
      }
    }
    return new GuessedColumn(
        name, GuessedColumn.STRING, "", "perhaps a date, but its order or century is unclear");
  }

  private static Optional<GuessedColumn> number(String name, List<String> values) {
    if (all(values, WHOLE)) {
      return Optional.of(new GuessedColumn(name, GuessedColumn.BIGINT));
    }
    if (values.stream().allMatch(value -> value.matches("[-+]?\\d+"))) {
      String note = "digits, but a number would lose a leading zero or sign, or overflow";
      return Optional.of(new GuessedColumn(name, GuessedColumn.STRING, "", note));
    }
    if (!values.stream()
        .allMatch(v -> WHOLE.matcher(v).matches() || FRACTION.matcher(v).matches())) {
      return Optional.empty();
    }
    List<BigDecimal> numbers = values.stream().map(BigDecimal::new).toList();
    if (numbers.stream().allMatch(ValueTypes::survivesAsDouble)) {
      return Optional.of(new GuessedColumn(name, GuessedColumn.DOUBLE));
    }
    int scale = numbers.stream().mapToInt(BigDecimal::scale).reduce(0, Math::max);
    int whole = numbers.stream().mapToInt(n -> n.precision() - n.scale()).reduce(0, Math::max);
    boolean fits = whole + scale <= HiveDecimal.MAX_PRECISION;
    return Optional.of(
        new GuessedColumn(name, fits ? "decimal(38," + scale + ")" : GuessedColumn.STRING));
  }

  private static boolean survivesAsDouble(BigDecimal number) {
    double near = number.doubleValue();
    return Double.isFinite(near)
        && new BigDecimal(near).setScale(number.scale(), RoundingMode.HALF_EVEN).compareTo(number)
            == 0;
  }

  private static boolean areTimestamps(List<String> values, String format) {
    GuessedColumn field = new GuessedColumn("time", GuessedColumn.TIMESTAMP, format, "");
    TableFormat table = new Delimiter("\n", false).proposal("one time", List.of(field)).format();
    ColumnVector[] vectors = {Vectors.create(field.column().typeInfo())};
    LineParser parser = table.parser(Trial.SETTINGS, vectors);
    return values.stream()
        .map(value -> value.getBytes(UTF_8))
        .allMatch(bytes -> parser.parse(bytes, 0, bytes.length, 0) == null);
  }

  private static boolean all(List<String> values, Pattern pattern) {
    return values.stream().allMatch(pattern.asMatchPredicate());
  }

  private static List<String> present(List<String> texts) {
    return texts.stream().map(String::trim).distinct().filter(text -> !meansNull(text)).toList();
  }

  static boolean meansNull(String text) {
    byte[] bytes = text.trim().getBytes(UTF_8);
    return Spellings.meansNull(bytes, 0, bytes.length);
  }
}

package dev.forager.source.incremental.ledger;

import dev.forager.source.file.InputFile;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the names of two files say of each other. */
final class RotatedNames {
  private static final String SEPARATORS = ".-_ ~";
  private static final String MONTH =
      Stream.of(Month.values()).map(RotatedNames::abbreviation).collect(Collectors.joining("|"));
  private static final Pattern ROTATION =
      Pattern.compile("(?:[-._: T0-9]|(?<=\\d)(?i:" + MONTH + "))*");
  private static final Pattern BACKUP =
      Pattern.compile(
          "(?:[-._: T0-9~]|(?<=\\d)(?i:" + MONTH + ")|(?i:old|backup|bak|copy|orig|save))*");
  private static final Pattern DATE_IN_FRONT =
      Pattern.compile("\\d{4}-?\\d\\d-?\\d\\d[-._T0-9]*[-._]");
  private static final Pattern NUMBERED_PART =
      Pattern.compile(".*[a-zA-Z](?<!copy)[-_ ]\\d{1,3}\\.[a-zA-Z]+");

  private static final String MONTH_OR_DAY =
      Stream.concat(Stream.of(Month.values()), Stream.of(DayOfWeek.values()))
          .flatMap(value -> Stream.of(value.name(), abbreviation(value)))
          .collect(Collectors.joining("|", "(?<![a-z])(?:", ")(?![a-z])"));
  private static final String HASH = "(?<![a-z0-9])(?=[a-f]*\\d)[a-f0-9]{5,}(?![a-z0-9])";
  private static final Pattern COUNTER =
      Pattern.compile("(?i)(?:" + MONTH_OR_DAY + "|" + HASH + "|\\d++)+");

  /** The {@code .1} of {@code a.log.1} and {@code a.1.log}, but not the end of a dotted date. */
  private static final Pattern GENERATION =
      Pattern.compile("(?<!\\.\\d{1,4}|\\d{4})\\.(0|[1-9]\\d{0,2})(?=(\\.\\w+)?$)");

  private static final Pattern SHORT_NUMBER =
      Pattern.compile("(?<!\\d[-._/ ]?)\\d{1,3}(?![-._/ ]?\\d|[a-zA-Z])");
  private static final Pattern DATE = Pattern.compile("\\d{4}\\D?\\d\\d\\D?\\d\\d");

  /**
   * A name that a file may have had.
   *
   * @param backup whether a person or an editor, and not rotation, would have changed it so
   */
  record Original(String name, boolean backup) {}

  private RotatedNames() {}

  /** For {@code a.log.1.gz}, these include {@code a.log.1} and {@code a.log}. */
  static List<Original> originals(InputFile file) {
    String plain = plainName(file);
    List<Original> originals = new ArrayList<>();
    if (file.isCompressed()) {
      originals.add(new Original(plain, false));
    }
    addWithoutSuffix(plain, "", originals);
    int dot = plain.lastIndexOf('.');
    if (dot > 0) {
      addWithoutSuffix(plain.substring(0, dot), plain.substring(dot), originals);
    }
    Matcher date = DATE_IN_FRONT.matcher(plain);
    if (date.lookingAt()) {
      originals.add(new Original(plain.substring(date.end()), false));
    }
    return originals;
  }

  /** Whether it is named as {@code export-2.csv}, which no tool that rotates by copying writes. */
  static boolean isNumberedPart(InputFile file) {
    return NUMBERED_PART.matcher(plainName(file)).matches();
  }

  /** The name without the extension of its compression. */
  static String plainName(InputFile file) {
    String name = file.name();
    return file.isCompressed() ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  /** The name of the log of which {@code a.log.1} or {@code a.1.log.gz} is a generation. */
  static String withoutGeneration(InputFile file) {
    return GENERATION.matcher(plainName(file)).replaceFirst("");
  }

  /** Whether the file lies in the other's folder or below it. */
  static boolean isNear(InputFile file, InputFile original) {
    return file.path().startsWith(original.folder());
  }

  /**
   * Whether two paths differ in their numbers or dates alone, as the files of two days or hosts do.
   */
  static boolean areSeries(String one, String other) {
    return !one.equals(other) && shape(one).equals(shape(other));
  }

  static boolean areSeries(InputFile one, InputFile other) {
    return areSeries(one.folder() + plainName(one), other.folder() + plainName(other));
  }

  /**
   * Whether the paths of two files of a series differ by more than a short number that stands
   * alone.
   */
  static boolean differInDate(InputFile one, InputFile other) {
    return !SHORT_NUMBER
        .matcher(one.folder() + plainName(one))
        .replaceAll("0")
        .equals(SHORT_NUMBER.matcher(other.folder() + plainName(other)).replaceAll("0"));
  }

  static boolean isDated(InputFile file) {
    return DATE.matcher(file.path()).find();
  }

  /** Whether a writer that names its logs by date has gone on from the file to the other. */
  static boolean isSucceededBy(InputFile dated, InputFile other) {
    return other.modified() >= dated.modified()
        && other.path().compareTo(dated.path()) > 0
        && areSeries(dated, other)
        && differInDate(dated, other);
  }

  private static String abbreviation(Enum<?> monthOrDay) {
    return monthOrDay.name().substring(0, 3);
  }

  private static String shape(String path) {
    return COUNTER.matcher(path).replaceAll("0");
  }

  private static void addWithoutSuffix(String stem, String extension, List<Original> originals) {
    for (int end = stem.length() - 1; end > 0; end--) {
      if (SEPARATORS.indexOf(stem.charAt(end)) >= 0) {
        String suffix = stem.substring(end);
        if (!BACKUP.matcher(suffix).matches()) {
          return;
        }
        boolean backup = !ROTATION.matcher(suffix).matches();
        originals.add(new Original(stem.substring(0, end) + extension, backup));
      }
    }
  }
}

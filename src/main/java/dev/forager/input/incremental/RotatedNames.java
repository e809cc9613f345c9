package dev.forager.input.incremental;

import dev.forager.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the names of two files say of each other. */
final class RotatedNames {
  private static final String SEPARATORS = ".-_ ~";
  private static final Pattern ROTATION = Pattern.compile("[-._:T0-9]*");
  private static final Pattern BACKUP =
      Pattern.compile("(?:[-._:T0-9 ()~]|(?i:old|backup|bak|copy|orig|save))*");
  private static final Pattern GENERATION = Pattern.compile("(?<!\\d)\\.\\d{1,3}(?=(\\.\\w+)?$)");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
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
    return originals;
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

  /** Whether two paths differ in their numbers alone, as the files of two days or hosts do. */
  static boolean areSeries(String one, String other) {
    return !one.equals(other) && shape(one).equals(shape(other));
  }

  static boolean areSeries(InputFile one, InputFile other) {
    return areSeries(one.folder() + plainName(one), other.folder() + plainName(other));
  }

  /** Whether a writer that names its logs by date has gone on from the file to the other. */
  static boolean isSucceededBy(InputFile file, InputFile other) {
    Matcher ours = DATE.matcher(file.path());
    Matcher theirs = DATE.matcher(other.path());
    return other.modified() >= file.modified()
        && other.path().compareTo(file.path()) > 0
        && ours.find()
        && theirs.find()
        && areSeries(file, other);
  }

  private static String shape(String path) {
    return DIGITS.matcher(path).replaceAll("0");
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

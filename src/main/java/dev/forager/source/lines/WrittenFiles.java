package dev.forager.source.lines;

import dev.forager.format.csv.CsvSyntax;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.source.file.InputFile;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The names of the files that a load writes. A reader that knows a file by its name also knows that
 * it has no stray lines, so that even a blank one is a row.
 */
public final class WrittenFiles {
  private static final Pattern PATH =
      Pattern.compile(
          "/(\\d{6,}_0_)?part-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}-\\d{5,}[^/]*$");

  private WrittenFiles() {}

  public static String name(UUID attempt, int number, String extension) {
    return String.format(Locale.ROOT, "part-%s-%05d%s", attempt, number, extension);
  }

  /** The files of one load sort by task, and then by number. Retries differ only after that. */
  public static String sortedName(UUID load, StagedFile.Rank rank, UUID attempt, String extension) {
    return String.format(
        Locale.ROOT,
        "part-%s-%06d-%06d-%016x%s",
        load,
        rank.task(),
        rank.file(),
        attempt.getLeastSignificantBits(),
        extension);
  }

  /** Hive and Trino take a file's bucket from a start such as {@code 000003_0}. */
  public static String inBucket(int bucket, String name) {
    return String.format(Locale.ROOT, "%06d_0_%s", bucket, name);
  }

  /** The session without what it says of raw input, which does not hold for these files. */
  public static Settings settings(Settings session) {
    Map<String, String> values = new HashMap<>(session.values());
    values.remove(Setting.RECORD_DELIMITER.key());
    values.remove(Setting.COMMENT_PREFIX.key());
    values.put(CsvSyntax.QUOTES_ALL, "true");
    return new Settings(values);
  }

  public static boolean isName(String name) {
    return PATH.matcher("/" + name).matches();
  }

  public static boolean include(InputFile file) {
    return PATH.matcher(file.path()).find();
  }
}

package dev.forager.format.registry;

import dev.forager.format.pattern.RegexSyntax;
import dev.forager.plan.Setting;
import java.util.regex.Pattern;

/** Tells by its name whether a table's property belongs to its format. */
public final class FormatProperties {
  private static final Pattern OF_A_FORMAT =
      Pattern.compile(
          "(orc|parquet|avro|serialization|input|timestamp|mapping|skip|textinputformat|escape)\\..*"
              + "|forager\\.(field|comment|json)\\..*|.*\\.delim|(separator|quote|escape)Char|case\\.insensitive|dots\\.in\\.keys");

  private FormatProperties() {}

  /** Whether it says how files are written or read, so that {@code CREATE TABLE LIKE} copies it. */
  public static boolean belongsToFormat(String key) {
    return OF_A_FORMAT.matcher(key).matches();
  }

  /**
   * Whether text that was written under one value of it is misread under another. Journals hold a
   * digest of such properties, so the answer for a key that is in use must not change.
   */
  public static boolean shapesText(String key) {
    return (key.startsWith("serialization.") && !key.equals("serialization.ddl"))
        || key.endsWith(".delim")
        || key.endsWith("Char")
        || key.equals(RegexSyntax.REGEX)
        || key.equals(Setting.RECORD_DELIMITER.key());
  }
}

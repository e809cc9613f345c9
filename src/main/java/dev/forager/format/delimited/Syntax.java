package dev.forager.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.error.UsageException;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.Formats;
import dev.forager.format.convert.Layout;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The separators, the escape and the null marker of a delimited table, as UTF-8. */
public final class Syntax {
  private static final String FIELD_DELIM = "field.delim";

  /** Hive stored this misspelled name until version 3, and now ignores it. */
  private static final String OLD_COLLECTION_DELIM = "colelction.delim";

  /** Hive's separators for each level of nesting, unless the table names the first three. */
  private static final byte[] DEFAULT_SEPARATORS = {
    1, 2, 3, 4, 5, 6, 7, 8, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 29, 30, 31
  };

  private final byte[][] separators = new byte[DEFAULT_SEPARATORS.length][];
  private final byte[] nullMarker;
  private final boolean escaped;
  private final byte escape;
  private final boolean lastTakesRest;
  private final boolean hiveNamesOnly;

  private Syntax(Settings properties, byte[] fieldSeparator) {
    for (int level = 0; level < separators.length; level++) {
      separators[level] = new byte[] {DEFAULT_SEPARATORS[level]};
    }
    separators[0] = fieldSeparator;

    separators[1] = separator(properties, separators[1], "collection.delim", OLD_COLLECTION_DELIM);
    hiveNamesOnly = properties.text(OLD_COLLECTION_DELIM).isEmpty();
    separators[2] = separator(properties, separators[2], "mapkey.delim");
    nullMarker = properties.text("serialization.null.format").orElse("\\N").getBytes(UTF_8);
    escaped = properties.text("escape.delim").isPresent();
    byte[] escapeBytes = separator(properties, new byte[] {'\\'}, "escape.delim");
    if (escapeBytes.length != 1) {
      throw properties.invalid("escape.delim", "one ASCII character");
    }
    escape = escapeBytes[0];
    lastTakesRest = properties.flag("serialization.last.column.takes.rest", false);
  }

  public static Syntax of(Descriptor table) {
    Settings properties = new Settings(table.properties());
    if (Formats.canonicalSerde(table).equals(Formats.MULTI_DELIMIT)) {
      return multiDelimit(properties);
    }
    return new Syntax(
        properties, separator(properties, new byte[] {1}, FIELD_DELIM, "serialization.format"));
  }

  /** MultiDelimitSerDe takes its field delimiter literally, even when it is a number. */
  private static Syntax multiDelimit(Settings properties) {
    String delimiter = properties.text(FIELD_DELIM).orElse("");
    if (delimiter.isEmpty()) {
      throw new UsageException(
          "Cannot read with MultiDelimitSerDe: it has no delimiter."
              + " Add WITH SERDEPROPERTIES ('field.delim'='...').");
    }
    return new Syntax(properties, delimiter.getBytes(UTF_8));
  }

  /** Hive spells a one-byte separator either as its character or as its signed number. */
  private static byte[] separator(Settings properties, byte[] fallback, String... keys) {
    String text =
        Arrays.stream(keys).flatMap(key -> properties.text(key).stream()).findFirst().orElse("");
    if (text.isEmpty()) {
      return fallback;
    }
    int number = text.matches("[-+]?0*[0-9]{1,3}") ? Integer.parseInt(text) : Integer.MAX_VALUE;
    if (number != (byte) number) {
      return text.getBytes(UTF_8);
    }
    byte[] single = {(byte) number};
    if (number >= 0) {
      return single;
    }
    // The lines come as UTF-8, so a byte of another charset has become that charset's character.
    Charset charset = Layout.charset(properties);
    return charset.equals(UTF_8) ? single : new String(single, charset).getBytes(UTF_8);
  }

  /** The separator at a level of nesting, which is 0 for fields. An error names the column. */
  public byte[] separator(int level, String column) {
    if (level >= separators.length) {
      throw new UsageException(
          "Cannot read column %s: delimited text has separators for %d levels of nesting. Use JSON."
              .formatted(column, separators.length));
    }
    return separators[level].clone();
  }

  public byte[] nullMarker() {
    return nullMarker.clone();
  }

  /**
   * Whether Hive's SerDes, which each ignore some of these properties, split a line this way too.
   */
  boolean splitsLikeHive() {
    return hiveNamesOnly
        && !escaped
        && !lastTakesRest
        && separators[1].length == 1
        && separators[2].length == 1;
  }

  public boolean escaped() {
    return escaped;
  }

  public byte escape() {
    return escape;
  }

  public boolean lastTakesRest() {
    return lastTakesRest;
  }

  /** Where the next separator that is not escaped begins, or {@code end}. */
  public int find(byte[] bytes, int start, int end, byte[] separator) {
    if (escaped) {
      return findUnescaped(bytes, start, end, separator);
    }
    int at =
        separator.length == 1
            ? ByteSearch.indexOf(bytes, start, end, separator[0])
            : ByteSearch.indexOf(bytes, start, end, separator);
    return at < 0 ? end : at;
  }

  private int findUnescaped(byte[] bytes, int start, int end, byte[] separator) {
    int at = ByteSearch.indexOf(bytes, start, end, separator[0], escape);
    while (at >= 0 && !ByteSearch.startsWith(bytes, at, end, separator)) {
      at = ByteSearch.indexOf(bytes, at + (bytes[at] == escape ? 2 : 1), end, separator[0], escape);
    }
    return at < 0 ? end : at;
  }

  /** Parses a field or an element, unless it is the null marker. */
  @Nullable Fault read(FieldParser parser, byte[] bytes, int start, int end, int row) {
    if (end - start == nullMarker.length && ByteSearch.startsWith(bytes, start, end, nullMarker)) {
      parser.setNull(row);
      return null;
    }
    return parser.parse(bytes, start, end, row);
  }
}

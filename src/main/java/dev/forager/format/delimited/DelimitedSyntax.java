package dev.forager.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.forager.bytes.ByteSearch;
import dev.forager.error.UsageException;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.LineParser;
import dev.forager.format.TableCharset;
import dev.forager.format.row.LineSyntax;
import dev.forager.format.row.RowLayout;
import dev.forager.plan.Settings;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.jspecify.annotations.Nullable;

/** The separators, the escape and the null marker of a delimited table, as UTF-8. */
public final class DelimitedSyntax implements LineSyntax {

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
  private final boolean base64;

  private DelimitedSyntax(Settings properties, byte[] fieldSeparator) {
    for (int level = 0; level < separators.length; level++) {
      separators[level] = new byte[] {DEFAULT_SEPARATORS[level]};
    }
    separators[0] = fieldSeparator;

    separators[1] =
        separator(properties, separators[1], serdeConstants.COLLECTION_DELIM, OLD_COLLECTION_DELIM);
    hiveNamesOnly = properties.text(OLD_COLLECTION_DELIM).isEmpty();
    separators[2] = separator(properties, separators[2], serdeConstants.MAPKEY_DELIM);
    nullMarker =
        properties.text(serdeConstants.SERIALIZATION_NULL_FORMAT).orElse("\\N").getBytes(UTF_8);
    escaped = properties.text(serdeConstants.ESCAPE_CHAR).isPresent();
    byte[] escapeBytes = separator(properties, new byte[] {'\\'}, serdeConstants.ESCAPE_CHAR);
    if (escapeBytes.length != 1) {
      throw properties.invalid(serdeConstants.ESCAPE_CHAR, "one ASCII character");
    }
    escape = escapeBytes[0];
    lastTakesRest = properties.flag(serdeConstants.SERIALIZATION_LAST_COLUMN_TAKES_REST, false);
    base64 = properties.flag("hive.serialization.decode.binary.as.base64", true);
  }

  public static DelimitedSyntax of(Settings properties) {
    return new DelimitedSyntax(
        properties,
        separator(
            properties,
            new byte[] {1},
            serdeConstants.FIELD_DELIM,
            serdeConstants.SERIALIZATION_FORMAT));
  }

  /** MultiDelimitSerDe takes its field delimiter literally, even when it is a number. */
  public static DelimitedSyntax withLiteralDelimiter(Settings properties) {
    String delimiter = properties.text(serdeConstants.FIELD_DELIM).orElse("");
    if (delimiter.isEmpty()) {
      throw new UsageException(
          "Cannot read with MultiDelimitSerDe: it has no delimiter."
              + " Add WITH SERDEPROPERTIES ('field.delim'='...').");
    }
    return new DelimitedSyntax(properties, delimiter.getBytes(UTF_8));
  }

  /**
   * Whether LazySimpleSerDe takes all of the delimiter: one ASCII character, or a byte's number.
   */
  public static boolean isOneByte(String delimiter) {
    Integer number = Ints.tryParse(delimiter);
    return (delimiter.length() == 1 && delimiter.charAt(0) < 0x80)
        || (number != null && number == number.byteValue());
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
    Charset charset = TableCharset.of(properties);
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

  @Override
  public String separator() {
    return new String(separators[0], UTF_8);
  }

  /** Whether the field separator has more than one byte. */
  public boolean hasLongSeparator() {
    return separators[0].length > 1;
  }

  @Override
  public LineParser parser(RowLayout layout) {
    return new DelimitedParser(layout, this);
  }

  /** Hive's SerDes each ignore some of these properties, and then split a line another way. */
  @Override
  public HiveParity hiveParity() {
    boolean alike =
        hiveNamesOnly
            && !escaped
            && !lastTakesRest
            && separators[1].length == 1
            && separators[2].length == 1;
    return alike ? HiveParity.PLAIN_LINES : HiveParity.NO_LINE;
  }

  /** Whether binary values are spelled in Base64. */
  public boolean base64() {
    return base64;
  }

  public byte[] nullMarker() {
    return nullMarker.clone();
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

package dev.forager.table.hive.partition;

import com.google.common.base.Splitter;
import dev.forager.storage.PartitionNames;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Spells a partition's value as Hive does for the key's type, so that both name the same folder.
 * Hive's own conversions are not used, because they cut, round and guess where this refuses.
 */
public final class PartitionValues {
  private static final Set<String> NUMBERS =
      Set.of("tinyint", "smallint", "int", "bigint", "float", "double", "decimal");
  private static final Set<String> OTHERS =
      Set.of("string", "varchar", "char", "boolean", "date", "timestamp");

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-M-d", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("H:m:s")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private PartitionValues() {}

  /** Whether a partition key may be of the type. */
  public static boolean takes(String type) {
    return NUMBERS.contains(baseName(type)) || OTHERS.contains(baseName(type));
  }

  static boolean isText(String type) {
    return Set.of("string", "varchar", "char").contains(baseName(type));
  }

  /** Empty if the text is not exactly a value of the type. */
  public static Optional<String> normalize(String text, String type) {
    if (text.equals(PartitionNames.DEFAULT_VALUE)) {
      return Optional.of(text);
    }
    try {
      return Optional.of(convert(text, type)).filter(value -> !value.isEmpty());
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      return Optional.empty();
    }
  }

  /** Compares normalized values. All but numbers sort as their text does. */
  static int compare(String left, String right, String type) {
    return switch (baseName(type)) {
      case "float", "double" -> Double.compare(Double.parseDouble(left), Double.parseDouble(right));
      default ->
          NUMBERS.contains(baseName(type))
              ? new BigDecimal(left).compareTo(new BigDecimal(right))
              : left.compareTo(right);
    };
  }

  private static String convert(String text, String type) {
    String bare = text.strip();
    return switch (baseName(type)) {
      case "tinyint" -> Byte.toString(new BigDecimal(bare).byteValueExact());
      case "smallint" -> Short.toString(new BigDecimal(bare).shortValueExact());
      case "int" -> Integer.toString(new BigDecimal(bare).intValueExact());
      case "bigint" -> Long.toString(new BigDecimal(bare).longValueExact());
      case "float" -> Float.toString(Float.parseFloat(bare));
      case "double" -> Double.toString(Double.parseDouble(bare));
      case "decimal" -> decimal(new BigDecimal(bare).stripTrailingZeros(), type);
      case "boolean" -> bare.matches("(?i)true|false") ? bare.toLowerCase(Locale.ROOT) : "";
      case "date" -> LocalDate.parse(bare, DATE).toString();
      case "timestamp" -> timestamp(bare);
      case "varchar" -> length(text) <= limit(type) ? text : "";
      case "char" -> text.isEmpty() ? "" : text + " ".repeat(limit(type) - length(text));
      default -> text;
    };
  }

  private static String decimal(BigDecimal number, String type) {
    DecimalTypeInfo info = (DecimalTypeInfo) TypeInfoUtils.getTypeInfoFromTypeString(type);
    boolean fits =
        number.signum() == 0
            || (number.scale() <= info.scale()
                && (long) number.precision() - number.scale() <= info.precision() - info.scale());
    return fits ? number.toPlainString() : "";
  }

  private static String timestamp(String text) {
    List<String> parts = Splitter.onPattern("[ T]").limit(2).splitToList(text);
    LocalDate date = LocalDate.parse(parts.get(0), DATE);
    LocalTime time = parts.size() == 1 ? LocalTime.MIDNIGHT : LocalTime.parse(parts.get(1), TIME);
    return date + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static int limit(String type) {
    return ((BaseCharTypeInfo) TypeInfoUtils.getTypeInfoFromTypeString(type)).getLength();
  }

  private static String baseName(String type) {
    return type.replaceFirst("[(<].*", "");
  }
}

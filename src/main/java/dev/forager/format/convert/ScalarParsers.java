package dev.forager.format.convert;

import dev.forager.error.UsageException;
import dev.forager.format.FieldParser;
import dev.forager.plan.Settings;
import java.time.ZoneId;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Makes the parser for each scalar type.
 *
 * @param zone the zone that a time with an offset is converted to
 * @param plainOnly whether to refuse all but the spellings that every Hive SerDe reads alike, for a
 *     caller that hands the rest to Hive
 * @param shortBooleans whether 1, 0, t and f are booleans
 */
public record ScalarParsers(
    ZoneId zone,
    TimestampFormats timestampFormats,
    BinaryEncoding binary,
    boolean shortBooleans,
    boolean plainOnly) {
  public static final String SHORT_BOOLEANS = "hive.lazysimple.extended_boolean_literal";

  /** How the bytes of a binary column are spelled. */
  public enum BinaryEncoding {
    RAW,
    BASE64,
    /** Hive's rule for delimited text. */
    BASE64_IF_VALID
  }

  /** The conversions for fields that belong to no table. */
  public static ScalarParsers of(Settings settings) {
    return of(settings, Settings.NONE);
  }

  public static ScalarParsers of(Settings settings, Settings properties) {
    return new ScalarParsers(
        settings.timeZone(),
        TimestampFormats.of(properties),
        BinaryEncoding.RAW,
        settings.flag(SHORT_BOOLEANS, false),
        false);
  }

  public ScalarParsers withBinary(BinaryEncoding encoding) {
    return new ScalarParsers(zone, timestampFormats, encoding, shortBooleans, plainOnly);
  }

  /** These conversions, with seconds or milliseconds since 1970 as the last try for a timestamp. */
  public ScalarParsers withEpochs() {
    return new ScalarParsers(zone, timestampFormats.withEpochs(), binary, shortBooleans, plainOnly);
  }

  public ScalarParsers plain() {
    return new ScalarParsers(zone, timestampFormats, binary, shortBooleans, true);
  }

  /** The parser of a scalar, whose faults carry the name. */
  public FieldParser scalar(String name, TypeInfo type, ColumnVector vector) {
    if (!(type instanceof PrimitiveTypeInfo primitive)) {
      throw unsupported(name, type);
    }
    Faults faults = new Faults(name, type.getTypeName());
    return switch (primitive.getPrimitiveCategory()) {
      case STRING -> new StringParser((BytesColumnVector) vector, faults);
      case CHAR, VARCHAR ->
          new BoundedStringParser((BytesColumnVector) vector, (BaseCharTypeInfo) type, faults);
      case BINARY -> new BinaryParser((BytesColumnVector) vector, this, faults);
      case BOOLEAN -> new BooleanParser((LongColumnVector) vector, this, faults);
      case BYTE -> new IntegerParser((LongColumnVector) vector, Byte.MAX_VALUE, this, faults);
      case SHORT -> new IntegerParser((LongColumnVector) vector, Short.MAX_VALUE, this, faults);
      case INT -> new IntegerParser((LongColumnVector) vector, Integer.MAX_VALUE, this, faults);
      case LONG -> new IntegerParser((LongColumnVector) vector, Long.MAX_VALUE, this, faults);
      case FLOAT, DOUBLE ->
          new FloatingParser((DoubleColumnVector) vector, primitive, this, faults);
      case DECIMAL -> new DecimalParser(vector, (DecimalTypeInfo) type, this, faults);
      case DATE -> new DateParser((LongColumnVector) vector, this, faults);
      case TIMESTAMP -> new TimestampParser((TimestampColumnVector) vector, this, faults);
      default -> throw unsupported(name, type);
    };
  }

  /** Whether the type is string, char or varchar. */
  public static boolean isText(TypeInfo type) {
    return type instanceof BaseCharTypeInfo || type.getTypeName().equals("string");
  }

  private static UsageException unsupported(String name, TypeInfo type) {
    return new UsageException(
        "Cannot read column %s as %s from text. Declare it as a string, and convert it in the query."
            .formatted(name, type));
  }
}

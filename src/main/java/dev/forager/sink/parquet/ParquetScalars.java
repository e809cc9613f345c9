package dev.forager.sink.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.hive.conf.HiveConf.ConfVars.HIVE_PARQUET_DATE_PROLEPTIC_GREGORIAN;
import static org.apache.hadoop.hive.conf.HiveConf.ConfVars.HIVE_PARQUET_TIMESTAMP_WRITE_LEGACY_CONVERSION_ENABLED;

import dev.forager.bytes.ByteSearch;
import dev.forager.error.ForagerException;
import dev.forager.sink.parquet.ParquetRows.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.CalendarUtils;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.ql.io.parquet.timestamp.NanoTimeUtils;
import org.apache.hadoop.hive.ql.io.parquet.timestamp.ParquetTimestampUtils;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** How Hive stores each scalar type in Parquet. */
final class ParquetScalars {
  /** From here on, Hive's Julian day is the JDK's. */
  private static final long FIRST_PLAIN_MILLI =
      Timestamp.valueOf("1901-01-01 00:00:00").toEpochMilli();

  private static final long LAST_PLAIN_MILLI =
      Timestamp.valueOf("2099-01-01 00:00:00").toEpochMilli();

  private final boolean proleptic;
  private final boolean legacyZones;
  private final ZoneId zone = ZoneId.systemDefault();

  ParquetScalars(Configuration configuration) {
    proleptic = HiveConf.getBoolVar(configuration, HIVE_PARQUET_DATE_PROLEPTIC_GREGORIAN);
    legacyZones =
        HiveConf.getBoolVar(configuration, HIVE_PARQUET_TIMESTAMP_WRITE_LEGACY_CONVERSION_ENABLED);
  }

  Value of(PrimitiveTypeInfo type, PrimitiveType stored) {
    return switch (type.getPrimitiveCategory()) {
      case BOOLEAN -> (vector, slot, out) -> out.addBoolean(whole(vector, slot) != 0);
      case BYTE, SHORT, INT -> (vector, slot, out) -> out.addInteger((int) whole(vector, slot));
      case LONG -> (vector, slot, out) -> out.addLong(whole(vector, slot));
      case FLOAT -> (vector, slot, out) -> out.addFloat((float) real(vector, slot));
      case DOUBLE -> (vector, slot, out) -> out.addDouble(real(vector, slot));
      case STRING, VARCHAR -> text(false);
      case BINARY -> ParquetScalars::writeBytes;
      case CHAR -> text(true);
      case DECIMAL -> decimal(((DecimalTypeInfo) type).scale(), stored.getTypeLength());
      case DATE ->
          (vector, slot, out) -> {
            int day = (int) whole(vector, slot);
            out.addInteger(proleptic ? day : CalendarUtils.convertDateToHybrid(day));
          };
      case TIMESTAMP ->
          stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation counted
              ? countedTime(counted.getUnit())
              : julianTime();
      default -> throw new ForagerException("Cannot write the type " + type + " to Parquet.");
    };
  }

  /** Readers refuse a whole file for one text that is not UTF-8, so bad bytes become U+FFFD. */
  private static Value text(boolean trims) {
    return (vector, slot, out) -> {
      BytesColumnVector texts = (BytesColumnVector) vector;
      byte[] bytes = texts.vector[slot];
      int start = texts.start[slot];
      int length =
          trims ? StringExpr.rightTrim(bytes, start, texts.length[slot]) : texts.length[slot];
      out.addBinary(
          ByteSearch.isUtf8(bytes, start, start + length)
              ? Binary.fromReusedByteArray(bytes, start, length)
              : Binary.fromString(new String(bytes, start, length, UTF_8)));
    };
  }

  private static void writeBytes(ColumnVector vector, int slot, RecordConsumer out) {
    BytesColumnVector values = (BytesColumnVector) vector;
    out.addBinary(
        Binary.fromReusedByteArray(values.vector[slot], values.start[slot], values.length[slot]));
  }

  /** The unscaled number in two's complement, highest byte first. */
  private static Value decimal(int scale, int length) {
    byte[] bytes = new byte[length];
    return (vector, slot, out) -> {
      if (vector instanceof DecimalColumnVector large) {
        byte[] digits = large.vector[slot].getHiveDecimal().bigIntegerBytesScaled(scale);
        Arrays.fill(bytes, (byte) (digits[0] >> 7));
        System.arraycopy(digits, 0, bytes, length - digits.length, digits.length);
      } else {
        for (int i = 0; i < length; i++) {
          bytes[length - 1 - i] = (byte) (whole(vector, slot) >> (i * Byte.SIZE));
        }
      }
      out.addBinary(Binary.fromReusedByteArray(bytes));
    };
  }

  private static Value countedTime(TimeUnit unit) {
    return (vector, slot, out) -> {
      Long count = ParquetTimestampUtils.getInt64(timestamp(vector, slot), unit);
      if (count == null) {
        throw new ForagerException(
            "Cannot write %s to Parquet in nanoseconds. SET hive.parquet.timestamp.time.unit=micros."
                .formatted(timestamp(vector, slot)));
      }
      out.addLong(count);
    };
  }

  /** Twelve bytes: the nanosecond of the day and the Julian day, in UTC. */
  private Value julianTime() {
    ByteBuffer bytes =
        ByteBuffer.allocate(Long.BYTES + Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return (vector, slot, out) -> {
      TimestampColumnVector times = (TimestampColumnVector) vector;
      long millis = times.time[slot];
      if (legacyZones || millis < FIRST_PLAIN_MILLI || millis > LAST_PLAIN_MILLI) {
        out.addBinary(
            NanoTimeUtils.getNanoTime(timestamp(vector, slot), zone, legacyZones).toBinary());
        return;
      }
      LocalDateTime wall =
          LocalDateTime.ofEpochSecond(
              Math.floorDiv(millis, 1000), times.nanos[slot], ZoneOffset.UTC);
      LocalDateTime utc = wall.minusSeconds(zone.getRules().getOffset(wall).getTotalSeconds());
      bytes.putLong(0, utc.toLocalTime().toNanoOfDay());
      bytes.putInt(Long.BYTES, (int) utc.getLong(JulianFields.JULIAN_DAY));
      out.addBinary(Binary.fromReusedByteArray(bytes.array()));
    };
  }

  private static Timestamp timestamp(ColumnVector vector, int slot) {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    return Timestamp.ofEpochSecond(Math.floorDiv(times.time[slot], 1000), times.nanos[slot]);
  }

  private static long whole(ColumnVector vector, int slot) {
    return ((LongColumnVector) vector).vector[slot];
  }

  private static double real(ColumnVector vector, int slot) {
    return ((DoubleColumnVector) vector).vector[slot];
  }
}

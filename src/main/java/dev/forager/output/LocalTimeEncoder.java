package dev.forager.output;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Guards the Parquet and Avro SerDes, which store a time as an instant in the JVM's zone. A time
 * that the clocks of that zone skip has no instant, and would read back an hour later.
 */
final class LocalTimeEncoder implements RowEncoder {
  private final SerDeEncoder encoder;
  private final ZoneId zone = ZoneId.systemDefault();

  LocalTimeEncoder(SerDeEncoder encoder) {
    this.encoder = encoder;
  }

  @Override
  public Class<? extends Writable> recordClass() {
    return encoder.recordClass();
  }

  @Override
  public Writable encode(Rows rows, int position) throws Unwritable {
    List<@Nullable Object> values = encoder.values(rows, position);
    if (holdsSkippedTime(values)) {
      throw new Unwritable(
          "the format cannot hold a time that the clocks of "
              + zone
              + " skip; use ORC, or run with TZ=UTC");
    }
    return encoder.encode(values);
  }

  private boolean holdsSkippedTime(@Nullable Object value) {
    if (value instanceof TimestampWritableV2 time) {
      LocalDateTime shown = LocalDateTime.ofEpochSecond(time.getSeconds(), 0, ZoneOffset.UTC);
      return zone.getRules().getValidOffsets(shown).isEmpty();
    }
    if (value instanceof Map<?, ?> map) {
      return holdsSkippedTime(map.keySet()) || holdsSkippedTime(map.values());
    }
    if (value instanceof Collection<?> parts) {
      for (Object part : parts) {
        if (holdsSkippedTime(part)) {
          return true;
        }
      }
    }
    return false;
  }
}

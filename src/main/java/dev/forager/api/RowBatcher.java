package dev.forager.api;

import dev.forager.plan.Column;
import dev.forager.vector.BatchSink;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.Row;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** Gathers Beam rows into batches. */
final class RowBatcher {
  private final VectorizedRowBatch batch;
  private final List<ValueWriter> writers;
  private final ZoneId zone;
  private final BatchSink sink;

  /** An instant becomes the wall-clock time that it is in {@code zone}. */
  RowBatcher(List<Column> columns, ZoneId zone, BatchSink sink) {
    this.batch = Vectors.batch(columns);
    this.batch.size = 0;
    this.writers =
        columns.stream()
            .map(Column::typeInfo)
            .map(
                t -> ValueWriter.of(t, TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(t)))
            .toList();
    this.zone = zone;
    this.sink = sink;
  }

  void add(Row row) throws IOException {
    for (int column = 0; column < row.getFieldCount(); column++) {
      writers.get(column).write(hiveValue(row.getValue(column)), batch.cols[column], batch.size);
    }
    if (++batch.size == Vectors.BATCH_ROWS) {
      flush();
    }
  }

  void flush() throws IOException {
    if (batch.size > 0) {
      sink.accept(batch);
      batch.reset();
    }
  }

  private @Nullable Object hiveValue(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      // Hive reads no exponent in a whole number, and no column has a scale like these.
      return Math.abs(decimal.scale()) > 400 ? decimal.toString() : decimal.toPlainString();
    } else if (value instanceof LocalDate date) {
      return Date.ofEpochDay(Math.toIntExact(date.toEpochDay()));
    } else if (value instanceof LocalDateTime time) {
      return Timestamp.ofEpochSecond(
          time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
    } else if (value instanceof Instant instant) {
      return hiveValue(LocalDateTime.ofInstant(instant, zone));
    } else if (value instanceof ReadableInstant instant) {
      return hiveValue(Instant.ofEpochMilli(instant.getMillis()));
    } else if (value instanceof Row row) {
      return hiveValue(row.getValues());
    } else if (value instanceof Iterable<?> elements) {
      List<@Nullable Object> list = new ArrayList<>();
      elements.forEach(element -> list.add(hiveValue(element)));
      return list;
    } else if (value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      entries.forEach((key, entry) -> map.put(hiveValue(key), hiveValue(entry)));
      return map;
    }
    return value;
  }
}

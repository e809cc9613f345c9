package dev.forager.api;

import dev.forager.plan.Column;
import dev.forager.vector.BatchSink;
import dev.forager.vector.ValueReader;
import dev.forager.vector.Vectors;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Turns batches into Beam rows. */
final class RowMaker implements BatchSink {
  private final Schema schema;
  private final List<ValueReader> readers;
  private final Consumer<Row> output;

  RowMaker(List<Column> columns, Consumer<Row> output) {
    this.schema = Schemas.of(columns);
    this.readers = columns.stream().map(column -> ValueReader.of(column.typeInfo())).toList();
    this.output = output;
  }

  @Override
  public void accept(VectorizedRowBatch batch) {
    for (int i = 0; i < batch.size; i++) {
      int row = Vectors.row(batch, i);
      List<@Nullable Object> values = new ArrayList<>(readers.size());
      for (int column = 0; column < readers.size(); column++) {
        ValueReader reader = readers.get(column);
        values.add(
            beamValue(
                reader.read(batch.cols[column], row),
                reader.inspector(),
                schema.getField(column).getType()));
      }
      output.accept(Row.withSchema(schema).attachValues(values));
    }
  }

  private static @Nullable Object beamValue(
      @Nullable Object value, ObjectInspector inspector, @Nullable FieldType wanted) {
    if (value == null) {
      return null;
    }
    FieldType type = Objects.requireNonNull(wanted);
    if (inspector instanceof PrimitiveObjectInspector scalar) {
      return scalar(scalar.getPrimitiveJavaObject(value), scalar);
    }
    List<@Nullable Object> parts = new ArrayList<>();
    if (inspector instanceof ListObjectInspector list) {
      for (Object element : list.getList(value)) {
        parts.add(
            beamValue(
                element, list.getListElementObjectInspector(), type.getCollectionElementType()));
      }
      return parts;
    }
    if (inspector instanceof MapObjectInspector map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.getMap(value)
          .forEach((key, entry) ->
              entries.put(
                  beamValue(key, map.getMapKeyObjectInspector(), type.getMapKeyType()),
                  beamValue(entry, map.getMapValueObjectInspector(), type.getMapValueType())));
      return entries;
    }
    StructObjectInspector struct = (StructObjectInspector) inspector;
    Schema fields = Objects.requireNonNull(type.getRowSchema());
    for (StructField field : struct.getAllStructFieldRefs()) {
      parts.add(
          beamValue(
              struct.getStructFieldData(value, field),
              field.getFieldObjectInspector(),
              fields.getField(parts.size()).getType()));
    }
    return Row.withSchema(fields).attachValues(parts);
  }

  private static Object scalar(Object value, PrimitiveObjectInspector inspector) {
    if (value instanceof HiveDecimal decimal) {
      return decimal.bigDecimalValue().setScale(inspector.scale());
    } else if (value instanceof HiveBaseChar text) {
      return text.getValue();
    } else if (value instanceof Date date) {
      return LocalDate.ofEpochDay(date.toEpochDay());
    } else if (value instanceof Timestamp time) {
      return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
    }
    return value;
  }
}

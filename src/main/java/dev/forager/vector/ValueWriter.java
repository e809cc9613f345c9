package dev.forager.vector;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IntervalDayTimeColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.VoidObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** Puts the objects that Hive's SerDes and functions give into a vector. */
public final class ValueWriter {
  private interface SlotWriter {
    void set(Object value, ColumnVector vector, int row);
  }

  private final SlotWriter slots;

  private ValueWriter(SlotWriter slots) {
    this.slots = slots;
  }

  /**
   * A writer for vectors of {@code type}. Scalars that the inspector gives as another type are
   * converted as Hive's inspectors convert them, and struct fields go by position.
   */
  public static ValueWriter of(TypeInfo type, ObjectInspector inspector) {
    return new ValueWriter(slots(type, inspector));
  }

  /** Copies the value. The vector must not be repeating, and is reset by its owner. */
  public void write(@Nullable Object value, ColumnVector vector, int row) {
    if (value == null) {
      Vectors.setNull(vector, row);
    } else {
      vector.isNull[row] = false;
      slots.set(value, vector, row);
    }
  }

  private static SlotWriter slots(TypeInfo type, ObjectInspector inspector) {
    if (inspector instanceof VoidObjectInspector || type.equals(TypeInfoFactory.voidTypeInfo)) {
      return (value, vector, row) -> Vectors.setNull(vector, row);
    }
    if (type instanceof ListTypeInfo list) {
      return list(list, (ListObjectInspector) inspector);
    }
    if (type instanceof MapTypeInfo map) {
      return map(map, (MapObjectInspector) inspector);
    }
    if (type instanceof StructTypeInfo struct) {
      return struct(struct, (StructObjectInspector) inspector);
    }
    if (!(type instanceof PrimitiveTypeInfo scalarType)) {
      throw Vectors.unsupported(type);
    }
    SlotWriter scalar = scalar(scalarType);
    Converter toWritable = toWritable(scalarType, (PrimitiveObjectInspector) inspector);
    return (value, vector, row) -> {
      Object writable = toWritable.convert(value);
      if (writable == null) {
        Vectors.setNull(vector, row);
      } else {
        scalar.set(writable, vector, row);
      }
    };
  }

  private static Converter toWritable(PrimitiveTypeInfo type, PrimitiveObjectInspector from) {
    return from.getTypeInfo().equals(type)
        ? from::getPrimitiveWritableObject
        : ObjectInspectorConverters.getConverter(
            from, TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type));
  }

  private static SlotWriter list(ListTypeInfo type, ListObjectInspector inspector) {
    ValueWriter elements =
        of(type.getListElementTypeInfo(), inspector.getListElementObjectInspector());
    return (value, vector, row) -> {
      List<?> values = inspector.getList(value);
      if (values == null) {
        Vectors.setNull(vector, row);
        return;
      }
      ListColumnVector list = (ListColumnVector) vector;
      int next = Vectors.addElements(list, row, values.size());
      for (Object element : values) {
        elements.write(element, list.child, next++);
      }
    };
  }

  private static SlotWriter map(MapTypeInfo type, MapObjectInspector inspector) {
    ValueWriter keys = of(type.getMapKeyTypeInfo(), inspector.getMapKeyObjectInspector());
    ValueWriter values = of(type.getMapValueTypeInfo(), inspector.getMapValueObjectInspector());
    return (value, vector, row) -> {
      Map<?, ?> entries = inspector.getMap(value);
      if (entries == null) {
        Vectors.setNull(vector, row);
        return;
      }
      MapColumnVector map = (MapColumnVector) vector;
      int next = Vectors.addElements(map, row, entries.size());
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        keys.write(entry.getKey(), map.keys, next);
        values.write(entry.getValue(), map.values, next++);
      }
    };
  }

  private static SlotWriter struct(StructTypeInfo type, StructObjectInspector inspector) {
    List<TypeInfo> types = type.getAllStructFieldTypeInfos();
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    ValueWriter[] writers = new ValueWriter[Math.min(types.size(), fields.size())];
    Arrays.setAll(writers, i -> of(types.get(i), fields.get(i).getFieldObjectInspector()));
    return (value, vector, row) -> {
      ColumnVector[] children = ((StructColumnVector) vector).fields;
      for (int i = 0; i < children.length; i++) {
        if (i < writers.length) {
          writers[i].write(inspector.getStructFieldData(value, fields.get(i)), children[i], row);
        } else {
          Vectors.setNull(children[i], row);
        }
      }
    };
  }

  private static SlotWriter scalar(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case BOOLEAN -> whole(value -> ((BooleanWritable) value).get() ? 1 : 0);
      case BYTE -> whole(value -> ((ByteWritable) value).get());
      case SHORT -> whole(value -> ((ShortWritable) value).get());
      case INT -> whole(value -> ((IntWritable) value).get());
      case LONG -> whole(value -> ((LongWritable) value).get());
      case DATE -> whole(value -> ((DateWritableV2) value).getDays());
      case INTERVAL_YEAR_MONTH ->
          whole(value ->
              ((HiveIntervalYearMonthWritable) value).getHiveIntervalYearMonth().getTotalMonths());
      case FLOAT -> real(value -> ((FloatWritable) value).get());
      case DOUBLE -> real(value -> ((DoubleWritable) value).get());
      case DECIMAL -> ValueWriter::decimal;
      case STRING, BINARY -> bytes(value -> (BinaryComparable) value);
      case VARCHAR -> bytes(value -> ((HiveVarcharWritable) value).getTextValue());
      case CHAR -> bytes(value -> ((HiveCharWritable) value).getStrippedValue());
      case TIMESTAMP ->
          (value, vector, row) -> {
            Timestamp time = ((TimestampWritableV2) value).getTimestamp();
            ((TimestampColumnVector) vector).time[row] = time.toEpochMilli();
            ((TimestampColumnVector) vector).nanos[row] = time.getNanos();
          };
      case INTERVAL_DAY_TIME ->
          (value, vector, row) ->
              ((IntervalDayTimeColumnVector) vector)
                  .set(row, ((HiveIntervalDayTimeWritable) value).getHiveIntervalDayTime());
      default -> throw Vectors.unsupported(type);
    };
  }

  private static SlotWriter whole(ToLongFunction<Object> get) {
    return (value, vector, row) -> ((LongColumnVector) vector).vector[row] = get.applyAsLong(value);
  }

  private static SlotWriter real(ToDoubleFunction<Object> get) {
    return (value, vector, row) ->
        ((DoubleColumnVector) vector).vector[row] = get.applyAsDouble(value);
  }

  private static SlotWriter bytes(Function<Object, BinaryComparable> get) {
    return (value, vector, row) -> {
      BinaryComparable bytes = get.apply(value);
      ((BytesColumnVector) vector).setVal(row, bytes.getBytes(), 0, bytes.getLength());
    };
  }

  /** Both kinds of vector round to their scale, and take a value that is too large as NULL. */
  private static void decimal(Object value, ColumnVector vector, int row) {
    if (vector instanceof Decimal64ColumnVector scaled) {
      scaled.set(row, (HiveDecimalWritable) value);
    } else {
      ((DecimalColumnVector) vector).set(row, (HiveDecimalWritable) value);
    }
  }
}

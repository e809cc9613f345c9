package dev.forager.vector;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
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
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Gives the values of a vector as the objects that Hive's SerDes and functions take. */
public final class ValueReader {
  private interface SlotReader {
    Object get(ColumnVector vector, int slot);
  }

  private final TypeInfo type;
  private final SlotReader slots;

  private ValueReader(TypeInfo type) {
    this.type = type;
    this.slots = slots(type);
  }

  public static ValueReader of(TypeInfo type) {
    return new ValueReader(type);
  }

  /** The standard inspector of writables for the type. */
  public ObjectInspector inspector() {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  /** A new object, which shares nothing with the vector. */
  public @Nullable Object read(ColumnVector vector, int row) {
    boolean isNull = Vectors.isNull(vector, row) || type.equals(TypeInfoFactory.voidTypeInfo);
    return isNull ? null : slots.get(vector, Vectors.slot(vector, row));
  }

  private static SlotReader slots(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return list(of(list.getListElementTypeInfo()));
    }
    if (type instanceof MapTypeInfo map) {
      return map(of(map.getMapKeyTypeInfo()), of(map.getMapValueTypeInfo()));
    }
    if (type instanceof StructTypeInfo struct) {
      return struct(struct.getAllStructFieldTypeInfos().stream().map(ValueReader::of).toList());
    }
    if (type instanceof PrimitiveTypeInfo primitive) {
      return scalar(primitive);
    }
    throw Vectors.unsupported(type);
  }

  private static SlotReader list(ValueReader elements) {
    return (vector, slot) -> {
      ListColumnVector list = (ListColumnVector) vector;
      List<@Nullable Object> values = new ArrayList<>((int) list.lengths[slot]);
      for (int i = 0; i < list.lengths[slot]; i++) {
        values.add(elements.read(list.child, (int) list.offsets[slot] + i));
      }
      return values;
    };
  }

  private static SlotReader map(ValueReader keys, ValueReader values) {
    return (vector, slot) -> {
      MapColumnVector map = (MapColumnVector) vector;
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (int i = 0; i < map.lengths[slot]; i++) {
        int entry = (int) map.offsets[slot] + i;
        entries.put(keys.read(map.keys, entry), values.read(map.values, entry));
      }
      return entries;
    };
  }

  private static SlotReader struct(List<ValueReader> fields) {
    return (vector, slot) -> {
      List<@Nullable Object> values = new ArrayList<>(fields.size());
      for (int i = 0; i < fields.size(); i++) {
        values.add(fields.get(i).read(((StructColumnVector) vector).fields[i], slot));
      }
      return values;
    };
  }

  private static SlotReader scalar(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case VOID, LONG -> (vector, slot) -> new LongWritable(whole(vector, slot));
      case BOOLEAN -> (vector, slot) -> new BooleanWritable(whole(vector, slot) != 0);
      case BYTE -> (vector, slot) -> new ByteWritable((byte) whole(vector, slot));
      case SHORT -> (vector, slot) -> new ShortWritable((short) whole(vector, slot));
      case INT -> (vector, slot) -> new IntWritable((int) whole(vector, slot));
      case DATE -> (vector, slot) -> new DateWritableV2((int) whole(vector, slot));
      case FLOAT -> (vector, slot) -> new FloatWritable((float) real(vector, slot));
      case DOUBLE -> (vector, slot) -> new DoubleWritable(real(vector, slot));
      case DECIMAL -> ValueReader::decimal;
      case STRING -> ValueReader::text;
      case BINARY -> (vector, slot) -> new BytesWritable(text(vector, slot).copyBytes());
      case VARCHAR ->
          (vector, slot) -> {
            HiveVarcharWritable value = new HiveVarcharWritable();
            value.getTextValue().set(text(vector, slot));
            return value;
          };
      case CHAR -> {
        int length = ((CharTypeInfo) type).getLength();
        yield (vector, slot) ->
            new HiveCharWritable(new HiveChar(text(vector, slot).toString(), length));
      }
      case TIMESTAMP ->
          (vector, slot) -> {
            TimestampColumnVector times = (TimestampColumnVector) vector;
            return new TimestampWritableV2(
                Timestamp.ofEpochMilli(times.time[slot], times.nanos[slot]));
          };
      case INTERVAL_YEAR_MONTH ->
          (vector, slot) ->
              new HiveIntervalYearMonthWritable(
                  new HiveIntervalYearMonth((int) whole(vector, slot)));
      case INTERVAL_DAY_TIME ->
          (vector, slot) -> {
            IntervalDayTimeColumnVector spans = (IntervalDayTimeColumnVector) vector;
            return new HiveIntervalDayTimeWritable(
                new HiveIntervalDayTime(spans.getTotalSeconds(slot), (int) spans.getNanos(slot)));
          };
      default -> throw Vectors.unsupported(type);
    };
  }

  private static long whole(ColumnVector vector, int slot) {
    return ((LongColumnVector) vector).vector[slot];
  }

  private static double real(ColumnVector vector, int slot) {
    return ((DoubleColumnVector) vector).vector[slot];
  }

  private static Text text(ColumnVector vector, int slot) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    Text text = new Text();
    if (bytes.length[slot] > 0) {
      text.set(bytes.vector[slot], bytes.start[slot], bytes.length[slot]);
    }
    return text;
  }

  private static HiveDecimalWritable decimal(ColumnVector vector, int slot) {
    if (vector instanceof Decimal64ColumnVector scaled) {
      HiveDecimalWritable value = new HiveDecimalWritable();
      value.deserialize64(scaled.vector[slot], scaled.scale);
      return value;
    }
    return new HiveDecimalWritable(((DecimalColumnVector) vector).vector[slot]);
  }
}

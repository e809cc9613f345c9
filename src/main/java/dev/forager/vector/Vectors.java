package dev.forager.vector;

import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IntervalDayTimeColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * The one mapping from Hive types to vectors. A decimal of up to 18 digits is a scaled long, text
 * is UTF-8, dates are proleptic Gregorian, and a timestamp is its wall-clock time taken as UTC.
 */
public final class Vectors {
  public static final int BATCH_ROWS = VectorizedRowBatch.DEFAULT_SIZE;

  /** The most digits of a decimal that is held as a scaled long. */
  public static final int LONG_DIGITS = 18;

  private Vectors() {}

  public static VectorizedRowBatch batch(List<Column> columns) {
    VectorizedRowBatch batch = new VectorizedRowBatch(columns.size(), BATCH_ROWS);
    for (int i = 0; i < columns.size(); i++) {
      batch.cols[i] = create(columns.get(i).typeInfo());
    }
    return batch;
  }

  /** An empty vector of {@link #BATCH_ROWS} rows, ready to be filled. */
  public static ColumnVector create(TypeInfo type) {
    ColumnVector vector = allocate(type);
    vector.init();
    return vector;
  }

  /** The position in the vectors of the batch's row number {@code i}. */
  public static int row(VectorizedRowBatch batch, int i) {
    return batch.selectedInUse ? batch.selected[i] : i;
  }

  /** Where the vector keeps a row's value: a repeating vector keeps all in its first slot. */
  public static int slot(ColumnVector vector, int row) {
    return vector.isRepeating ? 0 : row;
  }

  public static boolean isNull(ColumnVector vector, int row) {
    return !vector.noNulls && vector.isNull[slot(vector, row)];
  }

  public static void setNull(ColumnVector vector, int row) {
    vector.noNulls = false;
    vector.isNull[row] = true;
  }

  /** Makes room for {@code size} rows and keeps the values. Unlike Hive's own, it doubles. */
  public static void reserve(ColumnVector vector, int size) {
    if (vector.isNull.length < size) {
      vector.ensureSize(Math.max(size, vector.isNull.length * 2), true);
    }
  }

  /**
   * Gives a row of an array or map vector {@code length} new elements, for the caller to fill.
   *
   * @return the position of the first of them in the child vectors
   */
  public static int addElements(MultiValuedColumnVector vector, int row, int length) {
    int first = vector.childCount;
    vector.offsets[row] = first;
    vector.lengths[row] = length;
    vector.childCount = first + length;
    if (vector instanceof MapColumnVector map) {
      reserve(map.keys, vector.childCount);
      reserve(map.values, vector.childCount);
    } else {
      reserve(((ListColumnVector) vector).child, vector.childCount);
    }
    return first;
  }

  /** The vectors of an array's elements, a map's keys and values, or a struct's fields. */
  public static List<ColumnVector> children(ColumnVector vector) {
    if (vector instanceof ListColumnVector list) {
      return List.of(list.child);
    }
    if (vector instanceof MapColumnVector map) {
      return List.of(map.keys, map.values);
    }
    return vector instanceof StructColumnVector struct ? List.of(struct.fields) : List.of();
  }

  private static ColumnVector allocate(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return new ListColumnVector(BATCH_ROWS, allocate(list.getListElementTypeInfo()));
    }
    if (type instanceof MapTypeInfo map) {
      return new MapColumnVector(
          BATCH_ROWS, allocate(map.getMapKeyTypeInfo()), allocate(map.getMapValueTypeInfo()));
    }
    if (type instanceof StructTypeInfo struct) {
      return new StructColumnVector(
          BATCH_ROWS,
          struct.getAllStructFieldTypeInfos().stream()
              .map(Vectors::allocate)
              .toArray(ColumnVector[]::new));
    }
    if (type instanceof DecimalTypeInfo decimal) {
      return decimal.precision() <= LONG_DIGITS
          ? new Decimal64ColumnVector(BATCH_ROWS, decimal.precision(), decimal.scale())
          : new DecimalColumnVector(BATCH_ROWS, decimal.precision(), decimal.scale());
    }
    if (type instanceof PrimitiveTypeInfo primitive) {
      return scalar(primitive);
    }
    throw unsupported(type);
  }

  private static ColumnVector scalar(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case VOID, BOOLEAN, BYTE, SHORT, INT, LONG, INTERVAL_YEAR_MONTH ->
          new LongColumnVector(BATCH_ROWS);
      case FLOAT, DOUBLE -> new DoubleColumnVector(BATCH_ROWS);
      case STRING, VARCHAR, CHAR, BINARY -> new BytesColumnVector(BATCH_ROWS);
      case DATE -> new DateColumnVector(BATCH_ROWS).setUsingProlepticCalendar(true);
      case TIMESTAMP -> {
        TimestampColumnVector vector = new TimestampColumnVector(BATCH_ROWS);
        vector.setIsUTC(true);
        yield vector.setUsingProlepticCalendar(true);
      }
      case INTERVAL_DAY_TIME -> new IntervalDayTimeColumnVector(BATCH_ROWS);
      default -> throw unsupported(type);
    };
  }

  static UsageException unsupported(TypeInfo type) {
    return new UsageException("Cannot use the type " + type + ": Forager does not support it.");
  }
}

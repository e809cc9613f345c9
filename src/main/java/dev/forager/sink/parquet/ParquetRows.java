package dev.forager.sink.parquet;

import dev.forager.plan.Column;
import dev.forager.sink.file.RowEncoder;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriteSupport;
import org.apache.hadoop.hive.serde2.io.ParquetHiveRecord;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives Parquet one file's values straight from the vectors, where Hive makes an object of each.
 * The file has the same bytes as Hive's.
 */
public final class ParquetRows extends DataWritableWriteSupport {
  /** Writes the value in a slot of a vector, which is not NULL. */
  @FunctionalInterface
  interface Value {
    void write(ColumnVector vector, int slot, RecordConsumer out);
  }

  /** The record that {@link ParquetRows} takes: it only points at a row. */
  public static final class Cursor extends ParquetHiveRecord implements RowEncoder {
    private @Nullable RowSelection rows;
    private int position;

    @Override
    public Class<? extends Writable> recordClass() {
      return ParquetHiveRecord.class;
    }

    @Override
    public Writable encode(RowSelection rows, int position) {
      this.rows = rows;
      this.position = position;
      return this;
    }
  }

  private record Field(String name, int index, Value value) {
    void write(ColumnVector vector, int row, RecordConsumer out) {
      if (!Vectors.isNull(vector, row)) {
        out.startField(name, index);
        value.write(vector, Vectors.slot(vector, row), out);
        out.endField(name, index);
      }
    }
  }

  private final List<TypeInfo> types;
  private Field[] columns = {};
  private @Nullable RecordConsumer consumer;

  public ParquetRows(List<Column> columns) {
    this.types = columns.stream().map(Column::typeInfo).toList();
  }

  @Override
  public WriteContext init(Configuration configuration) {
    WriteContext context = super.init(configuration);
    columns = fields(types, context.getSchema(), new ParquetScalars(configuration));
    return context;
  }

  /** Parquet calls this for each row group. */
  @Override
  public void prepareForWrite(RecordConsumer next) {
    consumer = next;
  }

  @Override
  public void write(ParquetHiveRecord record) {
    Cursor cursor = (Cursor) record;
    RowSelection rows = Objects.requireNonNull(cursor.rows);
    RecordConsumer out = Objects.requireNonNull(consumer);
    out.startMessage();
    for (Field column : columns) {
      column.write(rows.column(column.index), cursor.position, out);
    }
    out.endMessage();
  }

  private static Field[] fields(List<TypeInfo> types, GroupType stored, ParquetScalars scalars) {
    Field[] fields = new Field[types.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] =
          new Field(stored.getFieldName(i), i, value(types.get(i), stored.getType(i), scalars));
    }
    return fields;
  }

  private static Value value(TypeInfo type, Type stored, ParquetScalars scalars) {
    if (type instanceof PrimitiveTypeInfo scalar) {
      return scalars.of(scalar, stored.asPrimitiveType());
    }
    if (type instanceof StructTypeInfo struct) {
      return struct(fields(struct.getAllStructFieldTypeInfos(), stored.asGroupType(), scalars));
    }
    GroupType entry = stored.asGroupType().getType(0).asGroupType();
    List<TypeInfo> parts =
        type instanceof MapTypeInfo map
            ? List.of(map.getMapKeyTypeInfo(), map.getMapValueTypeInfo())
            : List.of(((ListTypeInfo) type).getListElementTypeInfo());
    return entries(entry.getName(), fields(parts, entry, scalars));
  }

  private static Value struct(Field[] fields) {
    return (vector, slot, out) -> {
      out.startGroup();
      for (Field field : fields) {
        field.write(((StructColumnVector) vector).fields[field.index], slot, out);
      }
      out.endGroup();
    };
  }

  private static Value entries(String name, Field[] parts) {
    return (vector, slot, out) -> {
      MultiValuedColumnVector many = (MultiValuedColumnVector) vector;
      out.startGroup();
      if (many.lengths[slot] > 0) {
        out.startField(name, 0);
        int first = (int) many.offsets[slot];
        for (int i = first; i < first + many.lengths[slot]; i++) {
          out.startGroup();
          writeEntry(many, i, parts, out);
          out.endGroup();
        }
        out.endField(name, 0);
      }
      out.endGroup();
    };
  }

  private static void writeEntry(ColumnVector many, int i, Field[] parts, RecordConsumer out) {
    if (many instanceof MapColumnVector map) {
      parts[0].write(map.keys, i, out);
      parts[1].write(map.values, i, out);
    } else {
      parts[0].write(((ListColumnVector) many).child, i, out);
    }
  }
}

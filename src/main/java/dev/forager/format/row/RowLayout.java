package dev.forager.format.row;

import dev.forager.error.UsageException;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.plan.BadLines;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * What every format starts from.
 *
 * @param slots the table's columns, in order
 * @param settings the session's, over the table's properties
 */
public record RowLayout(List<ColumnSlot> slots, Settings settings, ScalarParsers conversions) {

  /** A column or a struct field. It has no vector when the statement does not read it. */
  public record ColumnSlot(String name, TypeInfo type, @Nullable ColumnVector vector) {
    /** The fields of a struct, named by their paths. */
    public static List<ColumnSlot> fields(
        String path, StructTypeInfo type, StructColumnVector vector) {
      List<ColumnSlot> fields = new ArrayList<>();
      for (int i = 0; i < vector.fields.length; i++) {
        fields.add(
            new ColumnSlot(
                path + "." + type.getAllStructFieldNames().get(i),
                type.getAllStructFieldTypeInfos().get(i),
                vector.fields[i]));
      }
      return fields;
    }
  }

  public static RowLayout of(
      Descriptor descriptor, Settings session, @Nullable ColumnVector[] vectors) {
    List<Column> columns = descriptor.columns();
    if (vectors.length != columns.size()) {
      throw new IllegalArgumentException(
          vectors.length + " vectors for " + columns.size() + " columns");
    }
    List<ColumnSlot> slots = new ArrayList<>();
    for (int i = 0; i < vectors.length; i++) {
      slots.add(new ColumnSlot(columns.get(i).name(), columns.get(i).typeInfo(), vectors[i]));
    }
    Settings properties = new Settings(descriptor.properties());
    Settings settings = session.over(descriptor.properties());
    return new RowLayout(List.copyOf(slots), settings, ScalarParsers.of(settings, properties));
  }

  /** The parser for each column of a format that has no nested values; null where unread. */
  public @Nullable FieldParser[] scalars(String serde) {
    @Nullable FieldParser[] parsers = new FieldParser[slots.size()];
    for (int i = 0; i < parsers.length; i++) {
      ColumnSlot slot = slots.get(i);
      if (!(slot.type() instanceof PrimitiveTypeInfo)) {
        throw new UsageException(
            "Cannot read column %s with %s, which has no values of type %s. Declare it as a string."
                .formatted(slot.name(), serde, slot.type()));
      }
      ColumnVector vector = slot.vector();
      parsers[i] = vector == null ? null : conversions.scalar(slot.name(), slot.type(), vector);
    }
    return parsers;
  }

  /** This layout for a parser that leaves all but the plainest spellings to Hive. */
  public RowLayout plainOnly() {
    return new RowLayout(slots, settings, conversions.plain());
  }

  /** Whether the job asks for exactly Hive's rows. */
  public boolean wantsHiveRows() {
    return BadLines.of(settings) == BadLines.NULL;
  }
}

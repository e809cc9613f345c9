package dev.forager.format.json;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.KeyUsage;
import dev.forager.format.convert.Faults;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.format.row.FieldCount;
import dev.forager.format.row.RowLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Makes the reader for a value of any type, and remembers the structs among them. */
final class JsonValues {
  private final RowLayout layout;
  private final Dialect dialect;
  private final Map<String, Members> structs = new HashMap<>();

  JsonValues(RowLayout layout, Dialect dialect) {
    this.layout = layout;
    this.dialect = dialect;
  }

  /** The members of a line's object, whose path is empty, or of a struct. */
  Members members(String path, List<String> names, List<RowLayout.ColumnSlot> slots) {
    @Nullable JsonValue[] values = new JsonValue[slots.size()];
    for (int i = 0; i < values.length; i++) {
      RowLayout.ColumnSlot slot = slots.get(i);
      ColumnVector vector = slot.vector();
      values[i] = vector == null ? null : value(slot.name(), slot.type(), vector);
    }
    Members members =
        new Members(path, names, values, dialect, new FieldCount(layout, path, values.length));
    structs.put(path, members);
    return members;
  }

  KeyUsage keyUsage() {
    Map<String, KeyUsage.Struct> usage = new HashMap<>();
    structs.forEach((path, members) -> usage.put(path, members.usage()));
    return new KeyUsage(usage);
  }

  private JsonValue value(String name, TypeInfo type, ColumnVector vector) {
    Faults faults = new Faults(name, type.getTypeName());
    String remedy = "declare " + name + " as a string, which takes any JSON value";
    if (type instanceof ListTypeInfo listType && vector instanceof ListColumnVector list) {
      JsonValue elements = value(name, listType.getListElementTypeInfo(), list.child);
      return new ListValue(list, elements, dialect, faults.of("not a JSON array", remedy));
    }
    if (type instanceof MapTypeInfo mapType && vector instanceof MapColumnVector map) {
      JsonValue values = value(name, mapType.getMapValueTypeInfo(), map.values);
      return new MapValue(
          map,
          mapType.getMapKeyTypeInfo(),
          values,
          dialect,
          faults,
          faults.of("not a JSON object", remedy));
    }
    if (type instanceof StructTypeInfo structType && vector instanceof StructColumnVector struct) {
      List<RowLayout.ColumnSlot> fields = RowLayout.ColumnSlot.fields(name, structType, struct);
      Members members = members(name, structType.getAllStructFieldNames(), fields);
      return new StructValue(struct, members, faults.of("not a JSON object", remedy));
    }
    FieldParser scalar = dialect.conversions().scalar(name, type, vector);
    Fault nested = faults.of("a JSON object or array where " + type + " is declared", remedy);
    return ScalarParsers.isText(type)
        ? new TextValue(vector, scalar, dialect, nested)
        : new ScalarValue(vector, (PrimitiveTypeInfo) type, scalar, dialect, nested);
  }
}

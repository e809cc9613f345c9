package dev.forager.sink.text;

import dev.forager.error.Printable;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Names a row's fields, at any depth, as the {@code mapping.*} of OpenX's JSON SerDe say. */
final class OpenxKeys {
  private final Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private OpenxKeys(Descriptor table) {
    properties.putAll(table.properties());
    // A reader knows the prefix only in lower case.
    properties
        .keySet()
        .removeIf(
            key -> key.regionMatches(true, 0, "mapping.", 0, 8) && !key.startsWith("mapping."));
  }

  static ObjectInspector inspector(Descriptor table) {
    return new OpenxKeys(table)
        .struct(
            table.columns().stream().map(Column::name).toList(),
            table.columns().stream().map(Column::typeInfo).toList());
  }

  private ObjectInspector inspector(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return ObjectInspectorFactory.getStandardListObjectInspector(
          inspector(list.getListElementTypeInfo()));
    }
    if (type instanceof MapTypeInfo map) {
      return ObjectInspectorFactory.getStandardMapObjectInspector(
          inspector(map.getMapKeyTypeInfo()), inspector(map.getMapValueTypeInfo()));
    }
    if (type instanceof StructTypeInfo struct) {
      return struct(struct.getAllStructFieldNames(), struct.getAllStructFieldTypeInfos());
    }
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  private ObjectInspector struct(List<String> names, List<TypeInfo> types) {
    List<String> keys =
        names.stream().map(name -> properties.getOrDefault("mapping." + name, name)).toList();
    Set<String> seen =
        new Settings(properties).flag("case.insensitive", true)
            ? new TreeSet<>(String.CASE_INSENSITIVE_ORDER)
            : new TreeSet<>();
    for (String key : keys) {
      if (!seen.add(key)) {
        throw new IllegalArgumentException(
            "two of its fields have the key '%s', so one would be lost. Change its mapping.*."
                .formatted(Printable.of(key)));
      }
    }
    return new Struct(keys, types.stream().map(this::inspector).toList());
  }

  /** Keeps the case of its names, which Hive's own inspector does not. */
  private static final class Struct extends StandardStructObjectInspector {
    Struct(List<String> keys, List<ObjectInspector> inspectors) {
      super(keys, inspectors);
      fields.replaceAll(
          field ->
              new MyField(field.getFieldID(), "", field.getFieldObjectInspector()) {
                @Override
                public String getFieldName() {
                  return keys.get(getFieldID());
                }
              });
    }
  }
}

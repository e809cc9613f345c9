package dev.forager.sink.text;

import dev.forager.error.Printable;
import dev.forager.format.json.OpenxJsonSyntax;
import dev.forager.plan.Column;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
  private final Map<String, String> mapping;
  private final boolean ignoresCase;

  private OpenxKeys(OpenxJsonSyntax syntax) {
    mapping = syntax.mapping();
    ignoresCase = syntax.ignoresCase();
  }

  static ObjectInspector inspector(List<Column> columns, OpenxJsonSyntax syntax) {
    return new OpenxKeys(syntax)
        .struct(
            columns.stream().map(Column::name).toList(),
            columns.stream().map(Column::typeInfo).toList());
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
        names.stream()
            .map(name -> mapping.getOrDefault(name.toLowerCase(Locale.ROOT), name))
            .toList();
    Set<String> seen = ignoresCase ? new TreeSet<>(String.CASE_INSENSITIVE_ORDER) : new TreeSet<>();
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
      fields.replaceAll(field ->
          new MyField(field.getFieldID(), "", field.getFieldObjectInspector()) {
            @Override
            public String getFieldName() {
              return keys.get(getFieldID());
            }
          });
    }
  }
}

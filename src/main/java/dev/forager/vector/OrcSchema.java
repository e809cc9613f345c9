package dev.forager.vector;

import dev.forager.plan.Column;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.orc.TypeDescription;

/** Hive's types as ORC's. Built field by field, since ORC's parser refuses some of Hive's names. */
public final class OrcSchema {
  private OrcSchema() {}

  public static TypeDescription of(List<Column> columns) {
    TypeDescription schema = TypeDescription.createStruct();
    columns.forEach(column -> schema.addField(column.name(), type(column.typeInfo())));
    return schema;
  }

  private static TypeDescription type(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return TypeDescription.createList(type(list.getListElementTypeInfo()));
    }
    if (type instanceof MapTypeInfo map) {
      return TypeDescription.createMap(
          type(map.getMapKeyTypeInfo()), type(map.getMapValueTypeInfo()));
    }
    if (type instanceof StructTypeInfo struct) {
      TypeDescription fields = TypeDescription.createStruct();
      for (int i = 0; i < struct.getAllStructFieldNames().size(); i++) {
        fields.addField(
            struct.getAllStructFieldNames().get(i),
            type(struct.getAllStructFieldTypeInfos().get(i)));
      }
      return fields;
    }
    return TypeDescription.fromString(type.getTypeName());
  }
}

package dev.forager.api;

import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.sql.syntax.StatementText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.PassThroughLogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Hive's types as Beam's, and back. */
final class Schemas {
  private static final Map<String, String> LOGICAL_TYPES =
      Map.of(
          SqlTypes.DATE.getIdentifier(), "date",
          SqlTypes.DATETIME.getIdentifier(), "timestamp",
          SqlTypes.TIMESTAMP.getIdentifier(), "timestamp");

  private Schemas() {}

  static Schema of(List<Column> columns) {
    if (columns.stream().map(Column::name).distinct().count() < columns.size()) {
      throw new UsageException("A Row cannot have two fields of one name. Rename one with AS.");
    }
    return columns.stream()
        .map(column -> Schema.Field.nullable(column.name(), beamType(column.typeInfo())))
        .collect(Schema.toSchema());
  }

  private static FieldType beamType(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return FieldType.array(beamType(list.getListElementTypeInfo()).withNullable(true));
    }
    if (type instanceof MapTypeInfo map) {
      return FieldType.map(
          beamType(map.getMapKeyTypeInfo()),
          beamType(map.getMapValueTypeInfo()).withNullable(true));
    }
    if (type instanceof StructTypeInfo struct) {
      return FieldType.row(
          struct.getAllStructFieldNames().stream()
              .map(name ->
                  Schema.Field.nullable(name, beamType(struct.getStructFieldTypeInfo(name))))
              .collect(Schema.toSchema()));
    }
    return switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case BOOLEAN -> FieldType.BOOLEAN;
      case BYTE -> FieldType.BYTE;
      case SHORT -> FieldType.INT16;
      case INT -> FieldType.INT32;
      case LONG -> FieldType.INT64;
      case FLOAT -> FieldType.FLOAT;
      case DOUBLE -> FieldType.DOUBLE;
      case DECIMAL -> FieldType.DECIMAL;
      case STRING, VARCHAR, CHAR -> FieldType.STRING;
      case BINARY -> FieldType.BYTES;
      case DATE -> FieldType.logicalType(SqlTypes.DATE);
      case TIMESTAMP -> FieldType.logicalType(SqlTypes.DATETIME);
      default -> throw new UsageException("A Row cannot hold the type " + type + ". Cast it.");
    };
  }

  /**
   * The type as the metastore spells it. Beam's decimal has no scale, so it travels as text, which
   * is exact.
   */
  static String hiveType(FieldType type) {
    return switch (type.getTypeName()) {
      case BOOLEAN -> "boolean";
      case BYTE -> "tinyint";
      case INT16 -> "smallint";
      case INT32 -> "int";
      case INT64 -> "bigint";
      case FLOAT -> "float";
      case DOUBLE -> "double";
      case STRING, DECIMAL -> "string";
      case BYTES -> "binary";
      case DATETIME -> "timestamp";
      case ARRAY, ITERABLE -> "array<" + inner(type.getCollectionElementType()) + ">";
      case MAP -> "map<" + inner(type.getMapKeyType()) + "," + inner(type.getMapValueType()) + ">";
      case ROW ->
          Objects.requireNonNull(type.getRowSchema()).getFields().stream()
              .map(field -> field.getName() + ":" + hiveType(field.getType()))
              .collect(Collectors.joining(",", "struct<", ">"));
      case LOGICAL_TYPE -> logicalType(Objects.requireNonNull(type.getLogicalType()));
    };
  }

  private static String inner(@Nullable FieldType type) {
    return hiveType(Objects.requireNonNull(type));
  }

  private static String logicalType(Schema.LogicalType<?, ?> type) {
    String known = LOGICAL_TYPES.get(type.getIdentifier());
    if (known == null && !(type instanceof PassThroughLogicalType)) {
      throw new UsageException(
          "Cannot write the Beam type " + type.getIdentifier() + ". Convert it.");
    }
    return known == null ? hiveType(type.getBaseType()) : known;
  }

  /**
   * A name as HiveQL. None that Hive can store holds a dollar sign, which would open a variable.
   */
  static String quote(String name) {
    if (name.contains("$")) {
      throw new UsageException("Cannot use the name " + name + ": it holds a dollar sign.");
    }
    return StatementText.quoted(name);
  }
}

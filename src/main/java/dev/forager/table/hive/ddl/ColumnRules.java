package dev.forager.table.hive.ddl;

import dev.forager.format.registry.RowFormat;
import dev.forager.plan.Column;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.VarcharTypeInfo;

/**
 * Tells whether stored files would give the same values under new columns, in Forager and in Hive.
 */
final class ColumnRules {
  private static final List<String> INTEGERS = List.of("tinyint", "smallint", "int", "bigint");
  private static final List<Integer> DIGITS = List.of(3, 5, 10, 19);

  private final StorageDescriptor storage;
  private final RowFormat rows;
  private final boolean keepsOwnColumns;

  /**
   * @param keepsOwnColumns whether the files are a partition's that the change does not reach
   */
  ColumnRules(StorageDescriptor storage, boolean keepsOwnColumns) {
    this.storage = storage;
    this.rows = RowFormat.of(storage.getSerdeInfo().getSerializationLib());
    this.keepsOwnColumns = keepsOwnColumns;
  }

  /**
   * @param oldNames the old name of each column that the statement says it renames
   */
  Optional<String> fault(List<Column> before, List<Column> after, Map<String, String> oldNames) {
    List<String> names = before.stream().map(Column::name).toList();
    boolean byName =
        rows.kind() == RowFormat.Kind.KEYED || rows == RowFormat.PARQUET || rows == RowFormat.AVRO;
    for (int place = 0; place < after.size(); place++) {
      Column column = after.get(place);
      int oldPlace = names.indexOf(oldNames.getOrDefault(column.name(), column.name()));
      if (oldPlace < 0 && place < before.size()) {
        // A new name in an old place gets that place's values, unless they are found by name.
        String oldName = names.get(place);
        boolean oldStays = after.stream().anyMatch(each -> each.name().equals(oldName));
        oldPlace = byName && !keepsOwnColumns && oldStays ? -1 : place;
      }
      if (oldPlace < 0) {
        continue;
      }
      Column old = before.get(oldPlace);
      if (oldPlace != place && !byName) {
        return Optional.of(
            "its files hold values by their places, so %s would get another column's"
                .formatted(column.name()));
      } else if (oldPlace != place && keepsOwnColumns) {
        return Optional.of(
            "without CASCADE, %s would get another column's values in the old partitions"
                .formatted(column.name()));
      } else if (byName && !old.name().equals(column.name())) {
        return Optional.of(
            "its files hold values by name, so %s would lack those of %s"
                .formatted(column.name(), old.name()));
      } else if (!old.type().equals(column.type()) && isBucketKey(old.name())) {
        return Optional.of(
            "its files are bucketed or sorted by %s as %s".formatted(old.name(), old.type()));
      } else if (!holds(column.typeInfo(), old.typeInfo())) {
        return Optional.of(
            "its files hold %s as %s, and may not give the same values as %s"
                .formatted(old.name(), old.type(), column.type()));
      }
    }
    return Optional.empty();
  }

  private boolean isBucketKey(String name) {
    return storage.getBucketCols().contains(name)
        || storage.getSortCols().stream().anyMatch(order -> order.getCol().equals(name));
  }

  /** Whether each stored value of the old type is read as the same value of the new one. */
  private boolean holds(TypeInfo wanted, TypeInfo old) {
    if (wanted.equals(old)) {
      return true;
    } else if (wanted instanceof ListTypeInfo list && old instanceof ListTypeInfo was) {
      return holds(list.getListElementTypeInfo(), was.getListElementTypeInfo());
    } else if (wanted instanceof MapTypeInfo map && old instanceof MapTypeInfo was) {
      return holds(map.getMapKeyTypeInfo(), was.getMapKeyTypeInfo())
          && holds(map.getMapValueTypeInfo(), was.getMapValueTypeInfo());
    } else if (wanted instanceof StructTypeInfo struct && old instanceof StructTypeInfo was) {
      return Collections.indexOfSubList(
                  struct.getAllStructFieldNames(), was.getAllStructFieldNames())
              == 0
          && was.getAllStructFieldNames().stream()
              .allMatch(name ->
                  holds(struct.getStructFieldTypeInfo(name), was.getStructFieldTypeInfo(name)));
    }
    return wanted instanceof PrimitiveTypeInfo
        && old instanceof PrimitiveTypeInfo
        && holdsScalar(wanted, old);
  }

  private boolean holdsScalar(TypeInfo wanted, TypeInfo old) {
    String to = wanted.getTypeName();
    String from = old.getTypeName();
    if (old instanceof BaseCharTypeInfo was) {
      // Text keeps the spaces that pad a char.
      return old instanceof VarcharTypeInfo
          ? to.equals("string")
              || (wanted instanceof VarcharTypeInfo longer && longer.getLength() >= was.getLength())
          : wanted instanceof CharTypeInfo longer && longer.getLength() >= was.getLength();
    }
    if (rows == RowFormat.COLUMNAR || rows == RowFormat.OTHER) {
      return false;
    }
    boolean converts = rows.kind() != RowFormat.Kind.OPAQUE || rows == RowFormat.ORC;
    int rank = INTEGERS.indexOf(from);
    if (wanted instanceof DecimalTypeInfo decimal) {
      int whole = decimal.precision() - decimal.scale();
      return old instanceof DecimalTypeInfo was
          ? converts && decimal.scale() >= was.scale() && whole >= was.precision() - was.scale()
          : converts && rank >= 0 && whole >= DIGITS.get(rank);
    }
    return switch (to) {
      case "string" -> converts && !from.equals("binary");
      case "double" -> from.equals("float") || (converts && rank >= 0 && !from.equals("bigint"));
      default -> rank >= 0 && INTEGERS.indexOf(to) > rank;
    };
  }
}

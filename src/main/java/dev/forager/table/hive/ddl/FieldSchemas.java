package dev.forager.table.hive.ddl;

import dev.forager.plan.ddl.ColumnDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** Declared columns as the metastore's records. */
final class FieldSchemas {
  private FieldSchemas() {}

  static List<FieldSchema> of(List<ColumnDefinition> columns) {
    return columns.stream()
        .map(column -> new FieldSchema(column.name(), column.type(), column.comment()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  static void checkNames(List<FieldSchema> columns, List<FieldSchema> keys) {
    ColumnDefinition.checkNames(
        Stream.concat(columns.stream(), keys.stream()).map(FieldSchema::getName));
  }
}

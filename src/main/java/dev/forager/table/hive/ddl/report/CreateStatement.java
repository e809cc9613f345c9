package dev.forager.table.hive.ddl.report;

import com.google.common.collect.Sets;
import dev.forager.catalog.Tables;
import dev.forager.catalog.Views;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.plan.Setting;
import dev.forager.plan.TableReference;
import dev.forager.plan.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** The statement that makes a table or view again, in Forager or in Hive. */
final class CreateStatement {
  /** Properties that have a clause of their own, or that tell of the table's past. */
  private static final Set<String> LEFT_OUT =
      Sets.union(
          Tables.STATISTICS,
          Set.of(
              "EXTERNAL",
              "comment",
              "last_modified_by",
              "last_modified_time",
              Setting.CREATED_BY.key()));

  private final List<String> lines = new ArrayList<>();
  private final Table table;

  private CreateStatement(Table table) {
    this.table = table;
  }

  /** As in Hive, the name has its database only if {@code written} has. */
  static List<String> of(Table table, TableReference written) {
    String name =
        (written.database() == null ? "" : name(table.getDbName()) + ".")
            + name(table.getTableName());
    CreateStatement statement = new CreateStatement(table);
    Views.of(table)
        .ifPresentOrElse(view -> statement.view(name, view), () -> statement.table(name));
    return statement.lines;
  }

  private void view(String name, View view) {
    List<FieldSchema> columns = new ArrayList<>(table.getSd().getCols());
    columns.addAll(Objects.requireNonNullElse(table.getPartitionKeys(), List.of()));
    list(
        "CREATE VIEW " + name + "(",
        columns.stream().map(column -> name(column.getName()) + comment(column)));
    tableComment();
    tableProperties();
    lines.add("AS " + view.text());
  }

  private void table(String name) {
    Tables.checkPlain(table);
    StorageDescriptor storage = table.getSd();
    boolean scratch = SessionCatalog.losesFiles(table);
    boolean external = !scratch && TableType.EXTERNAL_TABLE.name().equals(table.getTableType());
    columns(
        "CREATE %s%sTABLE %s("
            .formatted(table.isTemporary() ? "TEMPORARY " : "", external ? "EXTERNAL " : "", name),
        storage.getCols());
    tableComment();
    if (table.getPartitionKeysSize() > 0) {
      columns("PARTITIONED BY (", table.getPartitionKeys());
    }
    if (storage.getBucketColsSize() > 0) {
      list("CLUSTERED BY (", storage.getBucketCols().stream().map(CreateStatement::name));
      list(
          "SORTED BY (",
          storage.getSortCols().stream()
              .map(order -> name(order.getCol()) + (order.getOrder() == 0 ? " DESC" : " ASC")));
      lines.add("INTO " + storage.getNumBuckets() + " BUCKETS");
    }
    clause("ROW FORMAT SERDE", storage.getSerdeInfo().getSerializationLib());
    properties("WITH SERDEPROPERTIES (", storage.getSerdeInfo().getParameters());
    clause("STORED AS INPUTFORMAT", storage.getInputFormat());
    clause("OUTPUTFORMAT", storage.getOutputFormat());
    if (!scratch) {
      clause("LOCATION", storage.getLocation());
    }
    tableProperties();
  }

  private void tableComment() {
    String comment = table.getParameters().get("comment");
    if (comment != null) {
      lines.add("COMMENT " + literal(comment));
    }
  }

  private void tableProperties() {
    Map<String, String> properties = new HashMap<>(table.getParameters());
    properties.keySet().removeAll(LEFT_OUT);
    properties("TBLPROPERTIES (", properties);
  }

  private void columns(String opening, List<FieldSchema> columns) {
    list(
        opening,
        columns.stream()
            .map(column ->
                name(column.getName())
                    + " "
                    + type(TypeInfoUtils.getTypeInfoFromTypeString(column.getType()))
                    + comment(column)));
  }

  private void properties(String opening, Map<String, String> properties) {
    list(
        opening,
        new TreeMap<>(properties)
            .entrySet().stream()
                .map(each ->
                    literal(each.getKey()) + "=" + literal(Objects.toString(each.getValue(), ""))));
  }

  private void clause(String words, String value) {
    lines.add(words);
    lines.add("  " + literal(value));
  }

  private void list(String opening, Stream<String> items) {
    List<String> all = items.toList();
    if (!all.isEmpty()) {
      lines.add(opening);
      for (int i = 0; i < all.size(); i++) {
        lines.add("  " + all.get(i) + (i == all.size() - 1 ? ")" : ","));
      }
    }
  }

  private static String comment(FieldSchema column) {
    return column.getComment() == null ? "" : " COMMENT " + literal(column.getComment());
  }

  /** A field's name may be a reserved word. */
  private static String type(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return "array<" + type(list.getListElementTypeInfo()) + ">";
    } else if (type instanceof MapTypeInfo map) {
      return "map<" + type(map.getMapKeyTypeInfo()) + "," + type(map.getMapValueTypeInfo()) + ">";
    } else if (type instanceof StructTypeInfo struct) {
      return struct.getAllStructFieldNames().stream()
          .map(field -> name(field) + ":" + type(struct.getStructFieldTypeInfo(field)))
          .collect(Collectors.joining(", ", "struct<", ">"));
    }
    return type.getTypeName();
  }

  private static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /**
   * A script would take a dollar sign with a brace for a variable, and some clients end it at any
   * semicolon.
   */
  private static String literal(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      switch (character) {
        case '\\', '\'' -> literal.append('\\').append(character);
        case '\t' -> literal.append("\\t");
        case '\n' -> literal.append("\\n");
        case '\r' -> literal.append("\\r");
        default -> {
          boolean escaped =
              Character.isISOControl(character)
                  || Character.getType(character) == Character.FORMAT
                  || character == ';'
                  || text.startsWith("${", i);
          literal.append(
              escaped
                  ? String.format(Locale.ROOT, "\\u%04x", (int) character)
                  : String.valueOf(character));
        }
      }
    }
    return literal.append('\'').toString();
  }
}

package dev.forager.catalog;

import dev.forager.error.ForagerException;
import dev.forager.plan.Column;
import dev.forager.plan.TableName;
import dev.forager.plan.View;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Table;

/** Reads the metastore's records of views. */
public final class Views {
  private Views() {}

  /** A materialized view is none. */
  public static boolean isView(Table table) {
    return TableType.VIRTUAL_VIEW.name().equals(table.getTableType());
  }

  /** Empty for a table. */
  public static Optional<View> of(Table table) {
    if (!isView(table)) {
      return Optional.empty();
    }
    TableName name = Tables.name(table);
    String text = Objects.requireNonNullElse(table.getViewExpandedText(), "");
    if (text.isBlank() || Boolean.parseBoolean(table.getParameters().get("presto_view"))) {
      throw new ForagerException(
          "Cannot read the view %s: its query is not stored as HiveQL. Define it again with CREATE VIEW."
              .formatted(name));
    }
    return Optional.of(new View(name, Tables.allColumns(table), text));
  }

  /** The columns that a star gives, of a stored table or view; empty for a temporary table. */
  public static Optional<List<Column>> storedColumns(Catalog catalog, TableName name) {
    return Optional.of(Tables.require(catalog, name))
        .filter(table -> !table.isTemporary())
        .map(Tables::allColumns);
  }
}

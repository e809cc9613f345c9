package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Databases;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.plan.TableName;
import org.apache.hadoop.hive.metastore.api.Table;

/** Gives tables and partitions new names. */
final class Renames {
  private Renames() {}

  /** A copy of the record under a name that is free. */
  static Table renamed(Catalog catalog, Table table, TableName name) {
    Databases.require(catalog, name.database());
    if (catalog
        .table(name)
        .filter(other -> other.isTemporary() || !table.isTemporary())
        .isPresent()) {
      throw new NameTakenException("rename %s to %s".formatted(Tables.name(table), name));
    }
    Table renamed = table.deepCopy();
    renamed.setDbName(name.database());
    renamed.setTableName(name.table());
    return renamed;
  }
}

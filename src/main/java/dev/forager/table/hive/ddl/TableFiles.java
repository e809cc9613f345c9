package dev.forager.table.hive.ddl;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Disposal;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/** The changes that reach a table's files: real ones, or a preview's pretence of them. */
interface TableFiles {
  /** Finishes or undoes an interrupted load, or move. */
  void settle(Table table);

  /** Settling may add partitions and set statistics, so the table is read again after it. */
  default Table settled(Catalog catalog, TableName name) {
    Table table = Tables.require(catalog, name);
    if (!Tables.isPlain(table)) {
      return table;
    }
    settle(table);
    return Tables.require(catalog, name);
  }

  /** Refuses if the folder of the table, or of one of its partitions, could not go there. */
  void checkMovable(Table table, Path from, Path to);

  /** Moves that folder, and returns the table as it is then. */
  @CanIgnoreReturnValue
  Table move(Table table, Path from, Path to);

  /**
   * Refuses if another's files would go with the table's, unless that one owns them and goes too.
   */
  void checkDroppable(Table table, List<Table> companions);

  void truncate(Table table);

  void truncate(Table table, List<List<String>> partitions);

  void dropPartitions(Table table, List<List<String>> partitions, Disposal disposal);

  /** Returns notes for the user. */
  List<String> load(Target target, Ddl.LoadData statement);

  void removeIfEmpty(String folder);
}

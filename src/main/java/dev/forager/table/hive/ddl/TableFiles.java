package dev.forager.table.hive.ddl;

import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Disposal;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;

/** The changes that reach a table's files: real ones, or a preview's pretence of them. */
interface TableFiles {
  /** Finishes or undoes an interrupted load. */
  void settle(Table table);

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

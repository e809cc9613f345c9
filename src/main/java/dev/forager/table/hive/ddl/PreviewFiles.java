package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.Storage;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** Touches no file, and changes a preview's catalog so that later statements see much the same. */
record PreviewFiles(Catalog catalog, Folders folders) implements TableFiles {
  @Override
  public void settle(Table table) {}

  @Override
  public void checkMovable(Table table, Path from, Path to) {}

  @Override
  public Table move(Table table, Path from, Path to) {
    return table;
  }

  @Override
  public void checkDroppable(Table table, List<Table> companions) {}

  @Override
  public void truncate(Table table) {}

  @Override
  public void truncate(Table table, List<List<String>> partitions) {}

  @Override
  public void dropPartitions(Table table, List<List<String>> partitions, Disposal disposal) {
    partitions.forEach(values -> catalog.dropPartition(Tables.name(table), values));
  }

  /** Points the table or partition at the files, as only a temporary table's location may. */
  @Override
  public List<String> load(Target target, Ddl.LoadData statement) {
    String files =
        statement.local()
            ? Storage.qualifyLocal(statement.path(), folders.configuration())
            : folders.qualify(statement.path());
    TableName name = target.name();
    Table table = Tables.require(catalog, name);
    table.setTemporary(true);
    if (target.partitionKeys().isEmpty()) {
      table.getSd().setLocation(files);
    } else {
      Partition partition = Tables.newPartition(table, target.staticValues());
      partition.getSd().setLocation(files);
      String partitionName = PartitionNames.name(target.partitionKeys(), target.staticValues());
      if (catalog.partitions(name, List.of(partitionName)).isEmpty()) {
        catalog.addPartitions(name, List.of(partition));
      } else {
        catalog.alterPartitions(name, List.of(partition));
      }
    }
    catalog.alterTable(table);
    return List.of();
  }

  @Override
  public void removeIfEmpty(String folder) {}
}

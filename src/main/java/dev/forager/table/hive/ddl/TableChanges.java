package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.Table;

/** Hands each statement that changes one table to the class that carries it out. */
record TableChanges(
    Catalog catalog, TableFiles files, Folders folders, Settings settings, String currentDatabase) {
  /** Returns notes for the user. */
  List<String> run(Ddl.TableChange statement, Consumer<String> out) {
    Table table = files.settled(catalog, statement.table().resolve(currentDatabase));
    Tables.checkPlain(table);
    if (statement instanceof Ddl.LoadData load) {
      return load(table, load);
    } else if (statement instanceof Ddl.Repair repair) {
      return new PartitionRepair(catalog, folders, table, settings).run(repair, out);
    } else if (statement instanceof Ddl.StorageChange change) {
      return new StorageEditor(catalog, folders, table).run(change);
    } else if (statement instanceof Ddl.RenameTable rename) {
      return new Renames(catalog, files).table(table, rename.newName().resolve(currentDatabase));
    } else if (statement instanceof Ddl.RenamePartition rename) {
      return new Renames(catalog, files).partition(table, rename);
    }
    edit(table, statement);
    return List.of();
  }

  private void edit(Table table, Ddl.TableChange statement) {
    TableEditor editor = new TableEditor(catalog, files, folders, table);
    if (statement instanceof Ddl.Truncate truncate) {
      editor.truncate(truncate);
    } else if (statement instanceof Ddl.AddPartitions add) {
      editor.addPartitions(add);
    } else if (statement instanceof Ddl.DropPartitions drop) {
      editor.dropPartitions(drop, drop.ifExists() || DdlRunner.ignoresMissing(settings));
    } else if (statement instanceof Ddl.ColumnChange change) {
      new ColumnEditor(catalog, folders, settings, table).run(change);
    } else if (statement instanceof Ddl.SetBuckets set) {
      new BucketEditor(catalog, folders, table).set(set.buckets());
    } else if (statement instanceof Ddl.NotSorted) {
      new BucketEditor(catalog, folders, table).unsort();
    } else if (statement instanceof Ddl.SetTableProperties set) {
      editor.setProperties(set.properties());
    } else {
      editor.unsetProperties((Ddl.UnsetTableProperties) statement);
    }
  }

  private List<String> load(Table table, Ddl.LoadData load) {
    if (!load.local() && SessionCatalog.losesFiles(table)) {
      throw new UsageException(
          "Cannot move files into the temporary table %s: if the job failed or was killed, they would be lost with it. Copy them with LOAD DATA LOCAL, read them in place with a LOCATION, or use a table that is not temporary."
              .formatted(Tables.name(table)));
    }
    Target.Mode mode = load.overwrite() ? Target.Mode.OVERWRITE : Target.Mode.APPEND;
    return files.load(
        Tables.target(table, PartitionSpecs.allValues(load.partition(), table), mode), load);
  }
}

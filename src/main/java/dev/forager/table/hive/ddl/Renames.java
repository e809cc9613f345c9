package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Databases;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.Storage;
import dev.forager.table.hive.RejectsTable;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * Gives tables and partitions new names. A folder that is the table's own and bears the old name
 * moves, or a later table or partition of that name would share it. It moves first, and the name
 * changes last and at once, so a statement that was cut short can be run again.
 */
record Renames(Catalog catalog, TableFiles files) {
  /** Returns notes for the user. The journal and the checkpoints go with the folder. */
  List<String> table(Table table, TableName name) {
    check(table, name);
    TableName newRejects = RejectsTable.nameFor(name);
    Optional<Table> rejects =
        catalog
            .table(RejectsTable.nameFor(Tables.name(table)))
            .filter(found -> !table.isTemporary() && RejectsTable.hasShape(found));
    List<String> notes = new ArrayList<>();
    if (rejects.isPresent() && catalog.table(newRejects).isPresent()) {
      notes.add(
          "The earlier rejected lines stay in %s, since %s exists."
              .formatted(Tables.name(rejects.get()), newRejects));
    } else if (rejects.isPresent()) {
      Table settled = files.settled(catalog, Tables.name(rejects.get()));
      check(settled, newRejects);
      rename(settled, newRejects);
    }
    rename(table, name);
    return notes;
  }

  private void check(Table table, TableName name) {
    checkFree(catalog, table, name);
    newFolder(table, name).ifPresent(to -> files.checkMovable(table, folderOf(table.getSd()), to));
  }

  private void rename(Table table, TableName name) {
    Table moved =
        newFolder(table, name)
            .map(to -> files.move(table, folderOf(table.getSd()), to))
            .orElse(table);
    Table renamed = withName(moved, name);
    String mark = renamed.getParameters().remove(Tables.TRANSLATED);
    catalog.renameTable(Tables.name(table), renamed);
    setMark(name, mark);
  }

  /**
   * Hive 4 would itself move a folder of a table with this mark, wherever it lies, and in a way
   * that a kill leaves half done. So the mark is off while a name changes.
   */
  private void setMark(TableName name, @Nullable String mark) {
    Table table = Tables.require(catalog, name);
    if (!Objects.equals(mark, table.getParameters().get(Tables.TRANSLATED))) {
      table.getParameters().compute(Tables.TRANSLATED, (key, old) -> mark);
      catalog.alterTable(table);
    }
  }

  private Optional<Path> newFolder(Table table, TableName name) {
    return movesFolders(table) && folderOf(table.getSd()).equals(defaultFolder(Tables.name(table)))
        ? Optional.of(defaultFolder(name))
        : Optional.empty();
  }

  private Path defaultFolder(TableName name) {
    Database database =
        catalog.database(name.database()).orElseThrow(() -> Tables.noDatabase(name.database()));
    return Storage.child(new Path(catalog.tablesFolder(database)), name.table());
  }

  /** Returns notes for the user. */
  List<String> partition(Table table, Ddl.RenamePartition statement) {
    TableName name = Tables.name(table);
    Partition old = PartitionSpecs.existing(catalog, statement.partition(), table);
    List<String> values = PartitionSpecs.allValues(statement.newValues(), table);
    String newName = PartitionNames.name(Tables.partitionKeys(table), values);
    if (!catalog.partitions(name, List.of(newName)).isEmpty()) {
      throw new NameTakenException("rename a partition of %s to %s".formatted(name, newName));
    }
    catalog.checkStorable(table, List.of(newName));
    Path from = folderOf(old.getSd());
    boolean bearsName = from.equals(folderOf(Tables.newPartition(table, old.getValues()).getSd()));
    if (bearsName && movesFolders(table)) {
      Path to = folderOf(Tables.newPartition(table, values).getSd());
      files.checkMovable(table, from, to);
      files.move(table, from, to);
    }
    Partition renamed = PartitionSpecs.existing(catalog, statement.partition(), table);
    renamed.setValues(new ArrayList<>(values));
    String mark = table.getParameters().get(Tables.TRANSLATED);
    setMark(name, null);
    try {
      catalog.renamePartition(name, old.getValues(), renamed);
    } finally {
      setMark(name, mark);
    }
    return bearsName && !Tables.ownsFiles(table)
        ? List.of(
            "The files of %s stay in %s, since %s is external. A partition with the old values would share that folder."
                .formatted(newName, from, name))
        : List.of();
  }

  /** A metastore moves the folders of its managed tables itself. */
  private static boolean movesFolders(Table table) {
    return Tables.ownsFiles(table) && TableType.EXTERNAL_TABLE.name().equals(table.getTableType());
  }

  private static Path folderOf(StorageDescriptor storage) {
    return new Path(storage.getLocation());
  }

  /** Only a temporary table may take the name of a stored one, which it then hides. */
  static void checkFree(Catalog catalog, Table table, TableName name) {
    Databases.require(catalog, name.database());
    if (catalog
        .table(name)
        .filter(other -> other.isTemporary() || !table.isTemporary())
        .isPresent()) {
      throw new NameTakenException("rename %s to %s".formatted(Tables.name(table), name));
    }
  }

  static Table withName(Table table, TableName name) {
    Table renamed = table.deepCopy();
    renamed.setDbName(name.database());
    renamed.setTableName(name.table());
    return renamed;
  }
}

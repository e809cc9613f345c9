package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.plan.ddl.Ddl;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde.serdeConstants;

/**
 * Changes where and in which format a table or one of its partitions has its files. It moves none.
 */
record StorageEditor(Catalog catalog, Folders folders, Table table) {
  /** Returns notes for the user. */
  List<String> run(Ddl.StorageChange statement) {
    Partition partition =
        statement.partition().isEmpty()
            ? null
            : PartitionSpecs.existing(catalog, statement.partition(), table);
    StorageDescriptor storage = partition == null ? table.getSd() : partition.getSd();
    Map<String, String> parameters =
        partition == null ? table.getParameters() : partition.getParameters();
    List<String> notes = List.of();
    if (statement instanceof Ddl.SetLocation set) {
      if (partition == null) {
        notes = relocate(folders.locationFor(table, set.location()));
      } else {
        FolderMove.setLocation(storage, folders.partitionLocation(table, set.location()));
      }
      parameters.keySet().removeAll(Tables.STATISTICS);
    } else {
      StorageDescriptor before = storage.deepCopy();
      setFormat(statement, storage);
      // A partitioned table's format is only that of its later partitions.
      if (partition != null || table.getPartitionKeysSize() == 0) {
        checkReadable(statement, before, storage);
      }
      // A property may change which rows the files hold.
      Statistics.withdraw(parameters);
    }
    if (partition == null) {
      catalog.alterTable(table);
    } else {
      catalog.alterPartitions(Tables.name(table), List.of(partition));
    }
    return notes;
  }

  private static void setFormat(Ddl.StorageChange statement, StorageDescriptor storage) {
    SerDeInfo serde = storage.getSerdeInfo();
    if (statement instanceof Ddl.SetFileFormat set) {
      Stream.of(set.format().input(), set.format().output(), set.format().serde())
          .forEach(SerDes::checkPresent);
      TableFactory.setFormat(storage, set.format());
      SerDes.fitToDelimiter(serde);
    } else if (statement instanceof Ddl.SetSerde set) {
      SerDes.checkPresent(set.serde());
      serde.setSerializationLib(set.serde());
      set.properties().forEach(serde::putToParameters);
      SerDes.fitToDelimiter(serde);
    } else if (statement instanceof Ddl.SetSerdeProperties set) {
      set.properties().forEach(serde::putToParameters);
      if (set.properties().containsKey(serdeConstants.FIELD_DELIM)) {
        SerDes.fitToDelimiter(serde);
      }
    } else if (statement instanceof Ddl.UnsetSerdeProperties unset) {
      unset.keys().forEach(serde.getParameters()::remove);
    }
  }

  private void checkReadable(
      Ddl.StorageChange statement, StorageDescriptor before, StorageDescriptor after) {
    String oldSerde = before.getSerdeInfo().getSerializationLib();
    String newSerde = after.getSerdeInfo().getSerializationLib();
    boolean sameRows =
        oldSerde.equals(newSerde)
            || (RowFormat.of(oldSerde) == RowFormat.of(newSerde)
                && RowFormat.of(newSerde) != RowFormat.OTHER);
    boolean sameFiles =
        FileFormat.expectedBy(before.getInputFormat())
            == FileFormat.expectedBy(after.getInputFormat());
    if (!(statement instanceof Ddl.SetSerdeProperties)
        && !(sameRows && sameFiles)
        && folders.wereWrittenFor(table)
        && folders.holdsData(before)) {
      throw new ForagerException(
          ("Cannot change the format of %s: the files in %s would stay in the old one. Create a table in the new format, fill it with INSERT ... SELECT, and rename it."
                  + " If they are in the new format already, read them with an EXTERNAL table at that LOCATION.")
              .formatted(Tables.name(table), before.getLocation()));
    }
  }

  /** Partitions stay where they are, as in Hive, unless their folders have gone along. */
  private List<String> relocate(String location) {
    Path from = new Path(table.getSd().getLocation());
    Path to = new Path(location);
    if (from.equals(to)) {
      return List.of();
    }
    List<Partition> all = Tables.partitions(catalog, table);
    List<Partition> moved = new ArrayList<>();
    for (Partition partition : all) {
      String old = partition.getSd().getLocation();
      FolderMove.follow(partition.getSd(), from, to);
      if (!folders.exists(old) && folders.exists(partition.getSd().getLocation())) {
        moved.add(partition);
      }
    }
    int staying = all.size() - moved.size();
    checkLedger(from, to, staying);
    List<String> notes = new ArrayList<>();
    if (staying > 0) {
      notes.add(
          "%s of the partitions of %s keep their old locations."
              .formatted(staying, Tables.name(table)));
    }
    // As in CREATE TABLE, files that were there before are somebody's input.
    boolean itsOwn =
        !table.isTemporary()
            && (folders.isUnused(location)
                || (!folders.exists(from.toString()) && folders.hasJournal(location)));
    if (Tables.ownsFiles(table) && !itsOwn) {
      table.getParameters().remove(Tables.PURGE);
      table.getParameters().remove(Tables.TRANSLATED);
      table.putToParameters("EXTERNAL", "TRUE");
      table.setTableType(TableType.EXTERNAL_TABLE.name());
      notes.add(
          "%s is now external, since its new folder is not its own: DROP TABLE will leave the files."
              .formatted(Tables.name(table)));
    }
    // The partitions go first, so that a statement that was cut short can be run again.
    catalog.alterPartitions(Tables.name(table), moved);
    FolderMove.setLocation(table.getSd(), location);
    return List.copyOf(notes);
  }

  /** Rows must not be parted from the record of the lines that they came from. */
  private void checkLedger(Path from, Path to, int stayingPartitions) {
    List<String> old = folders.checkpointsIn(from.toString());
    List<String> next = folders.checkpointsIn(to.toString());
    boolean keepsRows =
        stayingPartitions > 0 || (next.isEmpty() && !folders.visibleIn(to.toString()).isEmpty());
    if (!old.isEmpty() && !old.equals(next) && keepsRows) {
      throw new ForagerException(
          ("Cannot set the location of %s: the record of its incremental loads would stay behind, so they would load their lines again."
                  + " First move or copy the whole folder %s there, with its hidden .forager folder.")
              .formatted(Tables.name(table), from));
    }
  }
}

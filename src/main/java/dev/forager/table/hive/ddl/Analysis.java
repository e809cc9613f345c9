package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Measures a table or its partitions, and stores the basic statistics. */
record Analysis(
    Catalog catalog, Folders folders, Table table, ToLongFunction<TableName> rowCounter) {
  /** No script can create a table of this name. */
  private static final String STAND_IN = "_analyzed";

  /** Returns notes for the user. */
  List<String> run(Ddl.Analyze statement) {
    TableName name = Tables.name(table);
    boolean scans = statement.depth() != Ddl.Analyze.Depth.FILES;
    if (table.getPartitionKeysSize() == 0 && statement.partitions().isEmpty()) {
      measure(
          table.getSd(),
          scans ? () -> rowCounter.applyAsLong(name) : null,
          change -> {
            Table current = Tables.require(catalog, name);
            if (change.test(current.getParameters())) {
              catalog.alterTable(current);
            }
          });
    } else {
      for (Partition partition : chosen(statement.partitions())) {
        List<String> names =
            List.of(PartitionNames.name(Tables.partitionKeys(table), partition.getValues()));
        measure(
            partition.getSd(),
            scans ? () -> countRows(partition) : null,
            change ->
                catalog.alterPartitions(
                    name,
                    catalog.partitions(name, names).stream()
                        .filter(each -> change.test(each.getParameters()))
                        .toList()));
      }
    }
    return statement.depth() == Ddl.Analyze.Depth.COLUMNS
        ? List.of(
            "Stored the basic statistics of %s. Forager computes none for columns.".formatted(name))
        : List.of();
  }

  /** A key without a value stands for all of its values. */
  private List<Partition> chosen(PartitionSpec spec) {
    PartitionSpec fixed =
        new PartitionSpec(spec.terms().stream().filter(term -> term.value() != null).toList());
    List<String> names = PartitionSpecs.names(catalog, fixed, table);
    if (names.isEmpty() && !fixed.isEmpty()) {
      throw PartitionSpecs.noPartition(table);
    }
    return catalog.partitions(Tables.name(table), names);
  }

  /**
   * @param editor lets a change at the current properties, and stores them if that says so
   */
  private void measure(
      StorageDescriptor storage,
      @Nullable LongSupplier rows,
      Consumer<Predicate<Map<String, String>>> editor) {
    Statistics files = files(storage);
    long counted = rows == null || files.files() == 0 ? files.rows() : rows.getAsLong();
    editor.accept(parameters -> {
      Statistics stored = Statistics.stored(parameters);
      Statistics known = files.confirming(stored);
      Statistics found =
          counted == Statistics.UNKNOWN || counted == known.rows()
              ? known
              : new Statistics(files.files(), files.bytes(), counted, Statistics.UNKNOWN);
      found.store(parameters);
      // Storing the same numbers again would mark other engines' column statistics stale.
      return !found.equals(stored);
    });
    // Engines answer count(*) from these numbers, and a load may have come in between.
    if (!files(storage).sameFilesAs(files)) {
      editor.accept(parameters -> parameters.keySet().removeAll(Tables.STATISTICS));
      throw new ForagerException(
          "Cannot analyze %s: its files changed meanwhile. Run this again."
              .formatted(Tables.name(table)));
    }
  }

  private Statistics files(StorageDescriptor storage) {
    Path folder = new Path(storage.getLocation());
    return StorageFailures.getting(
        "list " + folder,
        () ->
            Statistics.of(
                TableFolder.visibleFiles(new HadoopDisk(folders.configuration()), folder)
                    .values()));
  }

  /**
   * Through a temporary table of that partition alone, which no condition on its keys could miss.
   */
  private long countRows(Partition partition) {
    // A temporary table would take these for a glob.
    if (partition.getSd().getLocation().matches("(?s).*[*?{\\[].*")) {
      return Statistics.UNKNOWN;
    }
    TableName name = new TableName(table.getDbName(), STAND_IN);
    Table standIn = TableFactory.blank(name);
    standIn.setTemporary(true);
    standIn.setSd(partition.getSd().deepCopy());
    standIn.setParameters(new HashMap<>(Tables.descriptor(table, partition).properties()));
    standIn.getParameters().remove(Tables.PURGE);
    catalog.createTable(standIn);
    try {
      return rowCounter.applyAsLong(name);
    } finally {
      catalog.dropTable(name);
    }
  }
}

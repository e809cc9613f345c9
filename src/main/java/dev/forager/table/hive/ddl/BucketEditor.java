package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.ddl.Buckets;
import dev.forager.table.hive.partition.BucketLayouts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Sets how a table is bucketed and sorted. Engines skip files by what the metastore says of that,
 * so it must stay true of the files that are there. A partition has a record of its own.
 */
record BucketEditor(Catalog catalog, Folders folders, Table table) {
  void set(Buckets buckets) {
    StorageDescriptor before = table.getSd().deepCopy();
    store(buckets, table);
    StorageDescriptor after = table.getSd();
    boolean stillTrue =
        buckets.columns().isEmpty()
            || (after.getBucketCols().equals(before.getBucketCols())
                && after.getNumBuckets() == before.getNumBuckets()
                && Collections.indexOfSubList(before.getSortCols(), after.getSortCols()) == 0);
    // Hive reads the columns and the order from the table, also for the partitions that it has.
    if (!stillTrue && folders.holdsData(catalog, table)) {
      throw refusal();
    }
    save();
  }

  /** Refuses another hash function for files that are bucketed already. Without any, it is 1. */
  void checkVersion(String version) {
    if (table.getSd().getBucketColsSize() > 0
        && !version.equals(table.getParameters().getOrDefault(BucketLayouts.VERSION, "1"))
        && folders.wereWrittenFor(table)
        && folders.holdsData(catalog, table)) {
      throw refusal();
    }
  }

  private ForagerException refusal() {
    return new ForagerException(
        ("Cannot change the buckets of %s: its files are not bucketed and sorted that way, so engines that skip buckets would miss rows."
                + " Create a table with these buckets, fill it with INSERT ... SELECT, and rename it.")
            .formatted(Tables.name(table)));
  }

  void unsort() {
    table.getSd().setSortCols(new ArrayList<>());
    save();
  }

  /** The partitions go first, so that a statement that was cut short can be run again. */
  private void save() {
    List<Partition> partitions = Tables.partitions(catalog, table);
    for (Partition partition : partitions) {
      partition.getSd().setBucketCols(table.getSd().getBucketCols());
      partition.getSd().setSortCols(table.getSd().getSortCols());
      partition.getSd().setNumBuckets(table.getSd().getNumBuckets());
    }
    catalog.alterPartitions(Tables.name(table), partitions);
    catalog.alterTable(table);
  }

  /** Puts the clause into the record, which has its columns by now. */
  static void store(Buckets buckets, Table table) {
    checkColumns("cluster", buckets.columns(), table);
    checkColumns("sort", buckets.order().stream().map(Buckets.SortedColumn::name).toList(), table);
    StorageDescriptor storage = table.getSd();
    storage.setNumBuckets(buckets.count());
    storage.setBucketCols(new ArrayList<>(buckets.columns()));
    storage.setSortCols(
        buckets.order().stream()
            .map(key -> new Order(key.name(), key.ascending() ? 1 : 0))
            .collect(Collectors.toCollection(ArrayList::new)));
  }

  private static void checkColumns(String verb, List<String> names, Table table) {
    List<String> left =
        table.getSd().getCols().stream()
            .map(FieldSchema::getName)
            .collect(Collectors.toCollection(ArrayList::new));
    for (String name : names) {
      if (!left.remove(name)) {
        throw new UsageException(
            "Cannot %s by %s: name columns of the table, each once, and no partition key."
                .formatted(verb, Printable.of(name)));
      }
    }
  }
}

package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.ColumnDefinition;
import dev.forager.plan.ddl.Ddl;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Adds, changes and replaces the columns of a table, or of some of its partitions. */
record ColumnEditor(Catalog catalog, Folders folders, Settings settings, Table table) {
  void run(Ddl.ColumnChange statement) {
    if (!(statement instanceof Ddl.AddColumns)
        && Stream.of("avro.schema.literal", "avro.schema.url")
            .anyMatch(Tables.descriptor(table).properties()::containsKey)) {
      throw new ForagerException(
          "Cannot change the columns of %s: they come from its Avro schema. Set a new schema among its properties."
              .formatted(Tables.name(table)));
    }
    if (statement.partition().isEmpty()) {
      changeTable(statement);
    } else {
      changePartitions(statement);
    }
  }

  private void changeTable(Ddl.ColumnChange statement) {
    StorageDescriptor before = table.getSd().deepCopy();
    apply(statement, table.getSd());
    boolean adds = statement instanceof Ddl.AddColumns;
    if (!adds) {
      boolean partitioned = table.getPartitionKeysSize() > 0;
      List<StorageDescriptor> parts =
          partitioned
              ? Tables.partitions(catalog, table).stream().map(Partition::getSd).toList()
              : List.of(before);
      check(statement, parts, before, table.getSd());
    }
    allowOldLines(before.getColsSize());
    Set<Catalog.ColumnOption> options = EnumSet.noneOf(Catalog.ColumnOption.class);
    if (statement.cascade()) {
      options.add(Catalog.ColumnOption.CASCADE);
    }
    if (!settings.flag(Catalog.TYPE_CHECK, true)
        || !settings.flag("metaconf:" + Catalog.TYPE_CHECK, true)) {
      options.add(Catalog.ColumnOption.ANY_TYPES);
    }
    try {
      catalog.alterColumns(table, options);
    } catch (ForagerException e) {
      throw String.valueOf(e.getMessage()).contains("types incompatible")
          ? new ForagerException(
              e.getMessage()
                  + "\nIf the files fit the new columns, first SET "
                  + Catalog.TYPE_CHECK
                  + "=false.",
              e)
          : e;
    }
    if (!before.getBucketCols().equals(table.getSd().getBucketCols())
        || !before.getSortCols().equals(table.getSd().getSortCols())) {
      List<Partition> partitions =
          statement.cascade() ? Tables.partitions(catalog, table) : List.of();
      partitions.forEach(
          partition -> renameInBuckets((Ddl.ChangeColumn) statement, partition.getSd()));
      catalog.alterPartitions(Tables.name(table), partitions);
    }
  }

  private void changePartitions(Ddl.ColumnChange statement) {
    TableName name = Tables.name(table);
    List<Partition> partitions =
        catalog.partitions(name, PartitionSpecs.names(catalog, statement.partition(), table));
    if (partitions.isEmpty()) {
      throw PartitionSpecs.noPartition(table);
    }
    for (Partition partition : partitions) {
      StorageDescriptor before = partition.getSd().deepCopy();
      apply(statement, partition.getSd());
      check(statement, List.of(before), before, partition.getSd());
    }
    catalog.alterPartitions(name, partitions);
  }

  /** Refuses a change by which the files of any of the parts would be misread. */
  private void check(
      Ddl.ColumnChange statement,
      List<StorageDescriptor> parts,
      StorageDescriptor before,
      StorageDescriptor after) {
    boolean written = folders.wereWrittenFor(table);
    // A partition that keeps its own columns gives its values to the table's by their places.
    boolean keepOwn =
        table.getPartitionKeysSize() > 0 && !statement.cascade() && statement.partition().isEmpty();
    for (StorageDescriptor part : parts) {
      ColumnRules rules = new ColumnRules(part, keepOwn);
      Optional<String> fault =
          rules.fault(
              Tables.columns(before.getCols()),
              Tables.columns(after.getCols()),
              statement instanceof Ddl.ChangeColumn change
                  ? Map.of(change.column().name(), change.oldName())
                  : Map.of());
      if (fault.isPresent()
          && (written || FileFormat.expectedBy(part.getInputFormat()).describesItself())
          && folders.holdsData(part)) {
        throw new ForagerException(
            "Cannot change the columns of %s: %s. Create a table with the new columns, fill it with INSERT ... SELECT, and rename it."
                .formatted(Tables.name(table), Printable.of(fault.get())));
      }
    }
  }

  /** The lines that are there already have more or fewer fields, and are no worse for that. */
  private void allowOldLines(int oldCount) {
    if (new TableFormat(Tables.descriptor(table)).rows().kind() != RowFormat.Kind.SEPARATED) {
      return;
    }
    if (table.getSd().getColsSize() > oldCount) {
      table.getParameters().putIfAbsent(Setting.FIELD_LEAST.key(), String.valueOf(oldCount));
    } else if (table.getSd().getColsSize() < oldCount) {
      table.getParameters().remove(Setting.FIELD_LEAST.key());
      if (folders.wereWrittenFor(table) && folders.holdsData(catalog, table)) {
        table.putToParameters(Setting.FIELD_COUNT.key(), "any");
      }
    }
  }

  private void apply(Ddl.ColumnChange statement, StorageDescriptor storage) {
    List<FieldSchema> columns = new ArrayList<>(storage.getCols());
    if (statement instanceof Ddl.AddColumns add) {
      columns.addAll(FieldSchemas.of(add.columns()));
    } else if (statement instanceof Ddl.ReplaceColumns replace) {
      columns = FieldSchemas.of(replace.columns());
    } else if (statement instanceof Ddl.ChangeColumn change) {
      change(change, columns);
      renameInBuckets(change, storage);
    }
    FieldSchemas.checkNames(columns, table.getPartitionKeys());
    List<String> names = columns.stream().map(FieldSchema::getName).toList();
    if (!names.containsAll(storage.getBucketCols())
        || !storage.getSortCols().stream().map(Order::getCol).allMatch(names::contains)) {
      throw new ForagerException(
          "Cannot leave out a column by which %s is bucketed or sorted. First ALTER it to be NOT CLUSTERED."
              .formatted(Tables.name(table)));
    }
    storage.setCols(columns);
  }

  private void change(Ddl.ChangeColumn statement, List<FieldSchema> columns) {
    int place = placeOf(statement.oldName(), columns);
    FieldSchema old = columns.remove(place);
    if (statement.after() != null) {
      place = statement.after().isEmpty() ? 0 : placeOf(statement.after(), columns) + 1;
    }
    ColumnDefinition column = statement.column();
    columns.add(
        place,
        new FieldSchema(
            column.name(),
            column.type(),
            column.comment() == null ? old.getComment() : column.comment()));
  }

  private static void renameInBuckets(Ddl.ChangeColumn statement, StorageDescriptor storage) {
    UnaryOperator<String> renamed =
        name -> name.equals(statement.oldName()) ? statement.column().name() : name;
    storage.getBucketCols().replaceAll(renamed);
    storage.getSortCols().forEach(order -> order.setCol(renamed.apply(order.getCol())));
  }

  private int placeOf(String name, List<FieldSchema> columns) {
    List<String> names = columns.stream().map(FieldSchema::getName).toList();
    if (!names.contains(name)) {
      throw new UsageException(
          "Cannot find the column %s in %s. Name one of %s; a partition key cannot be changed."
              .formatted(
                  Printable.of(name), Tables.name(table), Printable.of(String.join(", ", names))));
    }
    return names.indexOf(name);
  }
}

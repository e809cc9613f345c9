package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Disposal;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.storage.PartitionNames;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.partition.BucketLayouts;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** Carries out ALTER, TRUNCATE and DROP on one table. */
record TableEditor(Catalog catalog, TableFiles files, Folders folders, Table table) {
  void addPartitions(Ddl.AddPartitions statement) {
    Map<String, Partition> wanted = new LinkedHashMap<>();
    for (Ddl.NewPartition each : statement.partitions()) {
      List<String> values = PartitionSpecs.allValues(each.spec(), table);
      Partition partition = Tables.newPartition(table, values);
      if (each.location() != null) {
        partition.getSd().setLocation(folders.partitionLocation(table, each.location()));
      }
      if (wanted.putIfAbsent(nameOf(values), partition) != null && !statement.ifNotExists()) {
        throw taken(values);
      }
    }
    // A rival may add one of them between the look and the change; the second look sees it.
    try {
      addMissing(wanted, statement.ifNotExists());
    } catch (NameTakenException e) {
      addMissing(wanted, statement.ifNotExists());
    }
  }

  private void addMissing(Map<String, Partition> wanted, boolean ifNotExists) {
    Map<String, Partition> missing = new LinkedHashMap<>(wanted);
    for (Partition found : catalog.partitions(name(), List.copyOf(wanted.keySet()))) {
      if (!ifNotExists) {
        throw taken(found.getValues());
      }
      missing.remove(nameOf(found.getValues()));
    }
    catalog.addPartitions(name(), List.copyOf(missing.values()));
  }

  private NameTakenException taken(List<String> values) {
    return new NameTakenException("add partition " + nameOf(values) + " to " + name());
  }

  void dropPartitions(Ddl.DropPartitions statement, boolean mayBeMissing) {
    Set<String> chosen = new LinkedHashSet<>();
    for (PartitionSpec spec : statement.specs()) {
      List<String> matching = PartitionSpecs.names(catalog, spec, table);
      if (matching.isEmpty() && !mayBeMissing) {
        throw PartitionSpecs.noPartition(table);
      }
      chosen.addAll(matching);
    }
    List<List<String>> inside = forgetThoseOutside(List.copyOf(chosen));
    if (!inside.isEmpty()) {
      files.dropPartitions(table, inside, statement.disposal());
    }
  }

  void truncate(Ddl.Truncate statement) {
    if (!Tables.ownsFiles(table)) {
      throw new ForagerException(
          ("Cannot truncate %s: it is an external table, which does not own its files. If they may"
                  + " be deleted, set its property '%s'='true'.")
              .formatted(name(), Tables.PURGE));
    }
    List<Partition> partitions = matching(statement.partitions());
    for (Partition partition : partitions) {
      if (!isInside(partition)) {
        throw new ForagerException(
            ("Cannot truncate %s: its partition %s lies outside the table's folder, so those files"
                    + " are not its own. Drop that partition first.")
                .formatted(name(), nameOf(partition.getValues())));
      }
    }
    if (statement.partitions().isEmpty()) {
      files.truncate(table);
    } else if (partitions.isEmpty()) {
      throw PartitionSpecs.noPartition(table);
    } else {
      files.truncate(table, partitions.stream().map(Partition::getValues).toList());
    }
  }

  private List<Partition> matching(PartitionSpec spec) {
    return table.getPartitionKeysSize() == 0 && spec.isEmpty()
        ? List.of()
        : catalog.partitions(name(), PartitionSpecs.names(catalog, spec, table));
  }

  private boolean isInside(Partition partition) {
    return Folders.holds(table.getSd().getLocation(), partition.getSd().getLocation());
  }

  void drop(Disposal disposal) {
    if (Tables.ownsFiles(table) && table.getPartitionKeysSize() > 0) {
      forgetThoseOutside(catalog.partitionNames(name()));
    }
    catalog.dropTable(name(), disposal);
  }

  /**
   * A partition outside its table's folder points at somebody's input, which Hive would delete with
   * it. This drops those and leaves their files, and returns the values of the others.
   */
  private List<List<String>> forgetThoseOutside(List<String> names) {
    List<List<String>> inside = new ArrayList<>();
    for (Partition partition : catalog.partitions(name(), names)) {
      if (isInside(partition)) {
        inside.add(partition.getValues());
      } else {
        catalog.dropPartition(name(), partition.getValues());
      }
    }
    return inside;
  }

  void setProperties(Map<String, String> properties) {
    Map<String, String> stored = table.getParameters();
    if (properties.containsKey(BucketLayouts.VERSION)) {
      new BucketEditor(catalog, folders, table).checkVersion(properties.get(BucketLayouts.VERSION));
    }
    // Scripts set EXTERNAL to choose whether DROP keeps the files, which Hive 4 decides by PURGE.
    if (properties.containsKey("EXTERNAL")) {
      stored.remove(Tables.TRANSLATED);
      stored.remove(Tables.PURGE);
      if (!Boolean.parseBoolean(properties.get("EXTERNAL"))) {
        stored.put(Tables.PURGE, "TRUE");
      }
      table.setTableType(TableType.EXTERNAL_TABLE.name());
    }
    stored.putAll(properties);
    stored.computeIfPresent(
        "EXTERNAL", (key, value) -> properties.containsKey(key) ? "TRUE" : value);
    // A property may change which rows the files hold, as a header count does.
    Statistics.withdraw(stored);
    catalog.alterTable(table);
  }

  static void removeProperties(Table table, List<String> keys, boolean ifExists) {
    for (String key : keys) {
      if (!ifExists && !table.getParameters().containsKey(key)) {
        throw new ForagerException(
            "Cannot unset '%s': %s has no such property. Write UNSET TBLPROPERTIES IF EXISTS to pass over it."
                .formatted(Printable.of(key), Tables.name(table)));
      }
    }
    keys.forEach(table.getParameters()::remove);
  }

  void unsetProperties(Ddl.UnsetTableProperties statement) {
    if (statement.keys().contains("EXTERNAL")) {
      throw new UsageException(
          "Cannot unset EXTERNAL. To let the table own its files, set it to 'FALSE'.");
    }
    if (statement.keys().contains(BucketLayouts.VERSION)) {
      new BucketEditor(catalog, folders, table).checkVersion("1");
    }
    removeProperties(table, statement.keys(), statement.ifExists());
    Statistics.withdraw(table.getParameters());
    catalog.alterTable(table);
  }

  private TableName name() {
    return Tables.name(table);
  }

  private String nameOf(List<String> values) {
    return PartitionNames.name(Tables.partitionKeys(table), values);
  }
}

package dev.forager.catalog;

import dev.forager.error.ForagerException;
import dev.forager.storage.PartitionNames;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** A table and its partitions in memory. Like a metastore, it takes and gives only copies. */
final class MemoryTable {
  private final Map<String, Partition> partitions = new TreeMap<>();
  private Table table;

  MemoryTable(Table table) {
    this.table = table.deepCopy();
  }

  Table table() {
    return table.deepCopy();
  }

  void alter(Table altered) {
    table = altered.deepCopy();
  }

  List<String> partitionNames() {
    return List.copyOf(partitions.keySet());
  }

  List<Partition> partitions(List<String> names) {
    return names.stream()
        .distinct()
        .map(partitions::get)
        .filter(Objects::nonNull)
        .map(Partition::deepCopy)
        .toList();
  }

  void add(List<Partition> added) {
    if (added.stream().anyMatch(each -> partitions.containsKey(nameOf(each.getValues())))) {
      throw new NameTakenException("add a partition to " + Tables.name(table));
    }
    added.forEach(each -> partitions.put(nameOf(each.getValues()), each.deepCopy()));
  }

  void alterPartitions(List<Partition> altered) {
    altered.forEach(each -> partitions.put(existing(each.getValues()), each.deepCopy()));
  }

  void drop(List<String> values) {
    partitions.remove(existing(values));
  }

  private String existing(List<String> values) {
    String name = nameOf(values);
    if (!partitions.containsKey(name)) {
      throw new ForagerException("Cannot find partition " + name + " of " + Tables.name(table));
    }
    return name;
  }

  private String nameOf(List<String> values) {
    return PartitionNames.name(Tables.partitionKeys(table), values);
  }
}

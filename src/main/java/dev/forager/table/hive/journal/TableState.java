package dev.forager.table.hive.journal;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.storage.PartitionNames;
import dev.forager.table.hive.partition.BucketLayouts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** A table and some of its partitions, as the metastore held them a moment ago. */
public record TableState(Table table, Map<String, Partition> partitions) {
  public static TableState read(Catalog catalog, Table table, Collection<String> names) {
    List<Column> keys = Tables.partitionKeys(table);
    Map<String, Partition> partitions = new HashMap<>();
    List<String> asked = names.stream().filter(name -> !name.isEmpty()).toList();
    if (!keys.isEmpty() && !asked.isEmpty()) {
      for (Partition partition : catalog.partitions(Tables.name(table), asked)) {
        partitions.put(PartitionNames.name(keys, partition.getValues()), partition);
      }
    }
    return new TableState(table, partitions);
  }

  /** As {@link #read}, with the real cause if MySQL will not look for a name it could not hold. */
  public static TableState readToWrite(Catalog catalog, Table table, Collection<String> names) {
    try {
      return read(catalog, table, names);
    } catch (ForagerException e) {
      catalog.checkStorable(table, List.copyOf(names));
      throw e;
    }
  }

  /** The empty name is the table itself, here and below. */
  public boolean has(String name) {
    return name.isEmpty() || partitions.containsKey(name);
  }

  public Optional<Descriptor> descriptor(String name) {
    return name.isEmpty()
        ? Optional.of(Tables.descriptor(table))
        : Optional.ofNullable(partitions.get(name))
            .map(partition -> Tables.descriptor(table, partition));
  }

  /** False for a partition that was written before the table's {@code CLUSTERED BY} changed. */
  public boolean hasBucketsOfTable(String name) {
    Partition partition = partitions.get(name);
    return partition == null
        || BucketLayouts.layout(partition.getSd()).equals(BucketLayouts.layout(table.getSd()));
  }

  public Map<String, String> parameters(String name) {
    Partition partition = partitions.get(name);
    Map<String, String> parameters =
        name.isEmpty()
            ? table.getParameters()
            : partition == null ? null : partition.getParameters();
    return new HashMap<>(Objects.requireNonNullElse(parameters, Map.of()));
  }
}

package dev.forager.catalog;

import dev.forager.plan.TableName;
import dev.forager.storage.PartitionNames;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;

/** Asks a metastore for some of a table's partitions, in ways that it answers fast and in full. */
record PartitionLookup(ThriftHiveMetastore.Iface thrift, TableName table) {
  private static final short ALL = -1;

  /** Up to this many names, Hive's slow way costs less than a call to avoid it. */
  private static final int FEW = 8;

  List<String> names(List<String> values) throws TException {
    // The server puts the values into a regex as they are, and turns that into a LIKE pattern.
    List<String> words = values.stream().map(each -> each.matches("[\\w-]+") ? each : "").toList();
    return words.stream().allMatch(String::isEmpty)
        ? thrift.get_partition_names(table.database(), table.table(), ALL)
        : thrift.get_partition_names_ps(
            table.database(), table.table(), new ArrayList<>(words), ALL);
  }

  /**
   * When none of the names exists, Hive 4 fails on its own SQL and starts over in a slow way. So
   * one partition that does exist is asked for with them.
   */
  List<Partition> named(List<String> names) throws TException {
    if (names.size() <= FEW) {
      return fetch(names);
    }
    List<String> first = thrift.get_partition_names(table.database(), table.table(), (short) 1);
    if (first.isEmpty()) {
      return List.of();
    }
    if (names.containsAll(first)) {
      return fetch(names);
    }
    List<String> asked = new ArrayList<>(names);
    asked.addAll(first);
    List<String> unwanted = PartitionNames.values(first.get(0));
    return fetch(asked).stream().filter(each -> !each.getValues().equals(unwanted)).toList();
  }

  private List<Partition> fetch(List<String> names) throws TException {
    return thrift.get_partitions_by_names(table.database(), table.table(), new ArrayList<>(names));
  }
}

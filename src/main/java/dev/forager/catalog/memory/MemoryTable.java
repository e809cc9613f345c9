package dev.forager.catalog.memory;

import dev.forager.catalog.MetastoreFailures;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.storage.PartitionNames;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TMemoryInputTransport;

/** A table and its partitions in memory. Like a metastore, it takes and gives only copies. */
final class MemoryTable {
  private final Map<String, Partition> partitions = new TreeMap<>();
  private Table table;

  MemoryTable(Table table) {
    this.table = table.deepCopy();
  }

  static byte[] write(Collection<MemoryTable> tables) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      TProtocol out = new TCompactProtocol(new TIOStreamTransport(bytes));
      out.writeI32(tables.size());
      for (MemoryTable each : tables) {
        each.table.write(out);
        out.writeI32(each.partitions.size());
        for (Partition partition : each.partitions.values()) {
          partition.write(out);
        }
      }
    } catch (TException e) {
      throw MetastoreFailures.cannot("keep the temporary tables for a retry", e);
    }
    return bytes.toByteArray();
  }

  static List<MemoryTable> read(byte[] bytes) {
    List<MemoryTable> tables = new ArrayList<>();
    try {
      TProtocol in = new TCompactProtocol(new TMemoryInputTransport(bytes));
      for (int left = in.readI32(); left > 0; left--) {
        Table table = new Table();
        table.read(in);
        MemoryTable each = new MemoryTable(table);
        for (int partitions = in.readI32(); partitions > 0; partitions--) {
          Partition partition = new Partition();
          partition.read(in);
          each.add(List.of(partition));
        }
        tables.add(each);
      }
    } catch (TException e) {
      throw MetastoreFailures.cannot("read the temporary tables of the earlier try", e);
    }
    return tables;
  }

  Table table() {
    return table.deepCopy();
  }

  void alter(Table altered) {
    table = altered.deepCopy();
    for (Partition partition : partitions.values()) {
      partition.setDbName(table.getDbName());
      partition.setTableName(table.getTableName());
    }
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

  String nameOf(List<String> values) {
    return PartitionNames.name(Tables.partitionKeys(table), values);
  }
}

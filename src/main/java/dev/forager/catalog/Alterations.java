package dev.forager.catalog;

import dev.forager.plan.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The arguments of the calls that change a table or its partitions. */
final class Alterations {
  private Alterations() {}

  static void columns(
      ThriftHiveMetastore.Iface thrift, Table table, Set<Catalog.ColumnOption> options)
      throws TException {
    EnvironmentContext context = keepStatistics();
    context.putToProperties(
        StatsSetupConst.CASCADE, String.valueOf(options.contains(Catalog.ColumnOption.CASCADE)));
    // The server keeps this setting for the connection.
    String before = options.contains(Catalog.ColumnOption.ANY_TYPES) ? typeCheck(thrift) : null;
    if (before != null) {
      thrift.setMetaConf(Catalog.TYPE_CHECK, "false");
    }
    try {
      thrift.alter_table_with_environment_context(
          table.getDbName(), table.getTableName(), table.deepCopy(), context);
    } finally {
      if (before != null) {
        thrift.setMetaConf(Catalog.TYPE_CHECK, before);
      }
    }
  }

  /** Null on Hive 2.3, which lets no client lift its check, and so has the last word on types. */
  private static @Nullable String typeCheck(ThriftHiveMetastore.Iface thrift) throws TException {
    try {
      return thrift.getMetaConf(Catalog.TYPE_CHECK);
    } catch (MetaException notForClients) {
      return null;
    }
  }

  static List<Partition> copies(TableName table, List<Partition> partitions) {
    List<Partition> copies = new ArrayList<>();
    for (Partition partition : partitions) {
      Partition copy = partition.deepCopy();
      copy.setDbName(table.database());
      copy.setTableName(table.table());
      copy.setParameters(completeStatistics(partition.getParameters()));
      copies.add(copy);
    }
    return copies;
  }

  /** A server that misses one of its file statistics counts anew and marks all of them stale. */
  static Map<String, String> completeStatistics(@Nullable Map<String, String> parameters) {
    Map<String, String> complete = parameters == null ? new HashMap<>() : new HashMap<>(parameters);
    if (complete.containsKey(StatsSetupConst.NUM_FILES)) {
      complete.putIfAbsent(StatsSetupConst.NUM_ERASURE_CODED_FILES, "0");
    }
    return complete;
  }

  static EnvironmentContext keepStatistics() {
    EnvironmentContext context = new EnvironmentContext();
    context.putToProperties(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE);
    return context;
  }
}

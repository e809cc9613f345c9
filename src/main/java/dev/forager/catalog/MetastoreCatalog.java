package dev.forager.catalog;

import com.google.common.collect.Lists;
import dev.forager.error.ForagerException;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;

/**
 * A catalog in a Hive metastore. It makes only calls that Hive 2.3, 3.1 and 4.0 all take, and
 * passes copies, because an embedded metastore changes its arguments.
 */
final class MetastoreCatalog implements Catalog {
  /** Partitions in one call: Hive's own default, which keeps a server's transactions short. */
  private static final int BATCH = 300;

  private interface Alteration {
    void on(ThriftHiveMetastore.Iface thrift) throws TException;
  }

  private final Metastore metastore;
  private final Settings settings;

  MetastoreCatalog(Metastore metastore, Settings settings) {
    this.settings = settings;
    this.metastore = metastore;
  }

  @Override
  public List<String> databaseNames() {
    return sorted(read("list the databases", ThriftHiveMetastore.Iface::get_all_databases));
  }

  @Override
  public Optional<Database> database(String name) {
    return find("read database " + name, thrift -> thrift.get_database(name));
  }

  @Override
  public void createDatabase(Database database) {
    store(
        "create database " + database.getName(),
        () -> TextLimits.of(database),
        thrift -> thrift.create_database(database.deepCopy()));
  }

  @Override
  public String tablesFolder(Database database) {
    return read(
        "read the warehouse's folders", thrift -> WarehouseRoots.tablesFolder(thrift, database));
  }

  @Override
  public void dropDatabase(String name) {
    change("drop database " + name, thrift -> thrift.drop_database(name, false, false));
  }

  @Override
  public List<String> tableNames(String database) {
    return sorted(
        read("list the tables of " + database, thrift -> thrift.get_all_tables(database)));
  }

  @Override
  public List<String> viewNames(String database) {
    return sorted(
        read(
            "list the views of " + database,
            thrift -> thrift.get_tables_by_type(database, ".*", TableType.VIRTUAL_VIEW.name())));
  }

  @Override
  public Optional<Table> table(TableName name) {
    GetTableRequest request = new GetTableRequest(name.database(), name.table());
    // Without this the server withholds some ACID tables, which we would rather refuse by name.
    // Hive 2.3 does not know the value, and ignores it.
    request.setCapabilities(
        new ClientCapabilities(Lists.newArrayList(ClientCapability.INSERT_ONLY_TABLES)));
    return find("read table " + name, thrift -> thrift.get_table_req(request).getTable());
  }

  @Override
  public void createTable(Table table) {
    Table copy = table.deepCopy();
    copy.setParameters(Alterations.completeStatistics(table.getParameters()));
    store(
        "create table " + Tables.name(table),
        () -> TextLimits.of(table),
        thrift -> thrift.create_table_with_environment_context(copy, Alterations.keepStatistics()));
  }

  @Override
  public void alterTable(Table table) {
    renameTable(Tables.name(table), table);
  }

  @Override
  public void renameTable(TableName name, Table table) {
    store(
        "alter table " + name,
        () -> TextLimits.of(table),
        thrift ->
            thrift.alter_table_with_environment_context(
                name.database(), name.table(), table.deepCopy(), Alterations.keepStatistics()));
  }

  @Override
  public void alterColumns(Table table, Set<ColumnOption> options) {
    store(
        "alter table " + Tables.name(table),
        () -> TextLimits.of(table),
        thrift -> Alterations.columns(thrift, table, options));
  }

  @Override
  public void dropTable(TableName name, Disposal disposal) {
    Optional<Table> owner = table(name).filter(Tables::isPlain).filter(Tables::ownsFiles);
    Disposal chosen = owner.map(table -> disposal.in(table.getParameters())).orElse(disposal);
    EnvironmentContext context =
        new EnvironmentContext(Map.of("ifPurge", Boolean.toString(chosen == Disposal.PURGE)));
    change(
        "drop table " + name,
        thrift ->
            thrift.drop_table_with_environment_context(
                name.database(), name.table(), true, context));
    // Servers before Hive 4 leave an external table's files, even if it owns them.
    owner.ifPresent(
        dropped -> DroppedFolder.remove(dropped, chosen, Storage.configuration(settings)));
  }

  @Override
  public List<String> partitionNames(TableName table) {
    return partitionNames(table, List.of());
  }

  @Override
  public List<String> partitionNames(TableName table, List<String> values) {
    return sorted(
        read(
            "list the partitions of " + table,
            thrift -> new PartitionLookup(thrift, table).names(values)));
  }

  @Override
  public List<Partition> partitions(TableName table, List<String> names) {
    List<Partition> found = new ArrayList<>();
    for (List<String> batch : Lists.partition(List.copyOf(new TreeSet<>(names)), BATCH)) {
      found.addAll(
          read(
              "read the partitions of " + table,
              thrift -> new PartitionLookup(thrift, table).named(batch)));
    }
    return found;
  }

  @Override
  public void checkStorable(Table table, List<String> names) {
    change(
        "check the new partitions of " + Tables.name(table),
        thrift -> {
          PartitionProbe probe = new PartitionProbe(thrift, table);
          probe.checkPattern(names);
          // Derby stores any text.
          if (metastore instanceof RemoteMetastore) {
            probe.checkCharacters(names);
          }
        });
  }

  @Override
  public void addPartitions(TableName table, List<Partition> partitions) {
    for (List<Partition> batch : Lists.partition(partitions, BATCH)) {
      store(
          "add a partition to " + table,
          () -> TextLimits.of(batch),
          thrift -> thrift.add_partitions(Alterations.copies(table, batch)));
    }
  }

  @Override
  public void alterPartitions(TableName table, List<Partition> partitions) {
    for (List<Partition> batch : Lists.partition(partitions, BATCH)) {
      store(
          "alter a partition of " + table,
          () -> TextLimits.of(batch),
          thrift ->
              thrift.alter_partitions_with_environment_context(
                  table.database(),
                  table.table(),
                  Alterations.copies(table, batch),
                  Alterations.keepStatistics()));
    }
  }

  @Override
  public void renamePartition(TableName table, List<String> values, Partition renamed) {
    store(
        "rename partition " + values + " of " + table,
        () -> TextLimits.of(List.of(renamed)),
        thrift ->
            thrift.rename_partition(
                table.database(),
                table.table(),
                new ArrayList<>(values),
                Alterations.copies(table, List.of(renamed)).get(0)));
  }

  @Override
  public void dropPartition(TableName table, List<String> values) {
    change(
        "drop partition " + values + " of " + table,
        thrift ->
            thrift.drop_partition(table.database(), table.table(), new ArrayList<>(values), false));
  }

  @Override
  public Optional<Function> function(String database, String name) {
    return read(
        "read function " + database + "." + name,
        // Servers report a missing function in different ways, so the list is asked first.
        thrift ->
            thrift.get_functions(database, "*").stream().anyMatch(name::equalsIgnoreCase)
                ? Optional.of(thrift.get_function(database, name))
                : Optional.empty());
  }

  @Override
  public List<String> functionNames(String database) {
    return sorted(
        read("list the functions of " + database, thrift -> thrift.get_functions(database, "*")));
  }

  @Override
  public void createFunction(Function function) {
    store(
        "create function " + function.getDbName() + "." + function.getFunctionName(),
        () -> TextLimits.of(function),
        thrift -> thrift.create_function(function.deepCopy()));
  }

  @Override
  public void dropFunction(String database, String name) {
    change(
        "drop function " + database + "." + name, thrift -> thrift.drop_function(database, name));
  }

  @Override
  public void close() {
    metastore.close();
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }

  private <T> Optional<T> find(String action, Metastore.Call<T> call) {
    return read(
        action,
        thrift -> {
          try {
            return Optional.of(call.on(thrift));
          } catch (NoSuchObjectException e) {
            return Optional.empty();
          }
        });
  }

  private <T> T read(String action, Metastore.Call<T> call) {
    try {
      return metastore.read(call);
    } catch (TException e) {
      throw MetastoreFailures.cannot(action, e);
    }
  }

  /** Makes a change that sends texts, one of which may be too long. */
  private void store(String action, Supplier<TextLimits> limits, Alteration change) {
    try {
      change(action, change);
    } catch (ForagerException e) {
      if (e.getCause() == null || e.getCause() instanceof TTransportException) {
        throw e;
      }
      throw limits
          .get()
          .fault()
          .map(fault -> new ForagerException("Cannot " + action + ": " + fault + ".", e))
          .orElse(e);
    }
  }

  private void change(String action, Alteration change) {
    try {
      metastore.change(thrift -> {
        change.on(thrift);
        return true;
      });
    } catch (AlreadyExistsException e) {
      throw new NameTakenException(action);
    } catch (TException e) {
      throw MetastoreFailures.cannot(action, e);
    }
  }
}

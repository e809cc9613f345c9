package dev.forager.catalog.memory;

import com.google.common.collect.Maps;
import dev.forager.catalog.Catalog;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.catalog.Views;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Disposal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Keeps every change in memory, over a catalog that it only reads. In its maps an empty value
 * stands for something that was dropped.
 */
final class PreviewCatalog implements Catalog {
  private final Catalog stored;
  private final ScratchFolders scratch;
  private final Map<String, Optional<Database>> databases = new HashMap<>();
  private final Map<TableName, Optional<MemoryTable>> tables = new HashMap<>();

  /** For each stored table that was changed, the partitions for which memory now answers. */
  private final Map<TableName, Set<String>> copied = new HashMap<>();

  /** Functions are named as tables are: by a database and a name, in any case. */
  private final Map<TableName, Optional<Function>> functions = new HashMap<>();

  PreviewCatalog(Catalog stored, ScratchFolders scratch) {
    this.stored = stored;
    this.scratch = scratch;
  }

  @Override
  public List<String> databaseNames() {
    Set<String> names = new TreeSet<>(stored.databaseNames());
    databases.forEach((name, database) -> update(names, name, database));
    return List.copyOf(names);
  }

  @Override
  public Optional<Database> database(String name) {
    return databases.computeIfAbsent(lower(name), stored::database).map(Database::deepCopy);
  }

  @Override
  public void createDatabase(Database database) {
    String name = lower(database.getName());
    if (database(name).isPresent()) {
      throw new NameTakenException("create database " + name);
    }
    Database placed = database.deepCopy();
    if (!placed.isSetLocationUri()) {
      String root = database("default").orElseThrow().getLocationUri();
      placed.setLocationUri(root + "/" + name + ".db");
    }
    databases.put(name, Optional.of(placed));
  }

  @Override
  public String tablesFolder(Database database) {
    return stored.tablesFolder(database);
  }

  @Override
  public void dropDatabase(String name) {
    databases.put(lower(name), Optional.empty());
  }

  @Override
  public List<String> tableNames(String database) {
    return names(database, stored.tableNames(database), tables);
  }

  @Override
  public List<String> viewNames(String database) {
    return names(
        database,
        stored.viewNames(database),
        Maps.transformValues(tables, each -> each.map(MemoryTable::table).filter(Views::isView)));
  }

  @Override
  public Optional<Table> table(TableName name) {
    Optional<MemoryTable> changed = tables.get(name);
    return changed == null ? stored.table(name) : changed.map(MemoryTable::table);
  }

  /** A table that owns its files starts empty, so it gets an empty local folder to be read from. */
  @Override
  public void createTable(Table table) {
    TableName name = Tables.name(table);
    if (table(name).isPresent()) {
      throw new NameTakenException("create table " + name);
    }
    Table placed = table.deepCopy();
    if (!Views.isView(table) && (Tables.ownsFiles(table) || !table.getSd().isSetLocation())) {
      placed.getSd().setLocation(SessionCatalog.localScratchLocation(name.table()));
      scratch.makeIfScratch(placed.getSd().getLocation());
    }
    tables.put(name, Optional.of(new MemoryTable(placed)));
  }

  @Override
  public void alterTable(Table table) {
    inMemory(Tables.name(table)).alter(table);
  }

  @Override
  public void renameTable(TableName name, Table renamed) {
    MemoryTable moved = inMemory(name, partitionNames(name));
    moved.alter(renamed);
    dropTable(name);
    tables.put(Tables.name(renamed), Optional.of(moved));
  }

  @Override
  public void dropTable(TableName name, Disposal disposal) {
    tables.put(name, Optional.empty());
    copied.remove(name);
  }

  @Override
  public List<String> partitionNames(TableName table) {
    return partitionNames(table, List.of());
  }

  @Override
  public List<String> partitionNames(TableName table, List<String> values) {
    if (!tables.containsKey(table)) {
      return stored.partitionNames(table, values);
    }
    Set<String> names = new TreeSet<>(inMemory(table).partitionNames());
    Set<String> known = copied.get(table);
    if (known != null) {
      stored.partitionNames(table, values).stream()
          .filter(name -> !known.contains(name))
          .forEach(names::add);
    }
    return List.copyOf(names);
  }

  @Override
  public List<Partition> partitions(TableName table, List<String> names) {
    return tables.containsKey(table)
        ? inMemory(table, names).partitions(names)
        : stored.partitions(table, names);
  }

  /** The real check may write to the metastore. */
  @Override
  public void checkStorable(Table table, List<String> names) {}

  @Override
  public void addPartitions(TableName table, List<Partition> partitions) {
    MemoryTable own = inMemory(table, namesOf(table, partitions));
    own.add(partitions);
    String location = own.table().getSd().getLocation();
    partitions.forEach(each -> scratch.makeInside(location, each.getSd().getLocation()));
  }

  @Override
  public void alterPartitions(TableName table, List<Partition> partitions) {
    inMemory(table, namesOf(table, partitions)).alterPartitions(partitions);
  }

  @Override
  public void dropPartition(TableName table, List<String> values) {
    inMemory(table, List.of(inMemory(table).nameOf(values))).drop(values);
  }

  @Override
  public Optional<Function> function(String database, String name) {
    return functions.computeIfAbsent(
        new TableName(database, name), key -> stored.function(database, name));
  }

  @Override
  public List<String> functionNames(String database) {
    return names(database, stored.functionNames(database), functions);
  }

  @Override
  public void createFunction(Function function) {
    TableName name = new TableName(function.getDbName(), function.getFunctionName());
    if (function(name.database(), name.table()).isPresent()) {
      throw new NameTakenException("create function " + name);
    }
    functions.put(name, Optional.of(function.deepCopy()));
  }

  @Override
  public void dropFunction(String database, String name) {
    functions.put(new TableName(database, name), Optional.empty());
  }

  @Override
  public void close() {}

  /** Copies a stored table into memory when it is first changed. */
  private MemoryTable inMemory(TableName name) {
    Optional<MemoryTable> changed = tables.getOrDefault(name, Optional.empty());
    if (changed.isPresent()) {
      return changed.get();
    }
    MemoryTable copy = new MemoryTable(Tables.require(this, name));
    copied.put(name, new HashSet<>());
    tables.put(name, Optional.of(copy));
    return copy;
  }

  /** A stored table's partitions are copied only as they are used. */
  private MemoryTable inMemory(TableName name, List<String> partitions) {
    MemoryTable table = inMemory(name);
    Set<String> known = copied.get(name);
    if (known != null) {
      table.add(
          stored.partitions(
              name, partitions.stream().filter(each -> !known.contains(each)).toList()));
      known.addAll(partitions);
    }
    return table;
  }

  private List<String> namesOf(TableName table, List<Partition> partitions) {
    return partitions.stream().map(Partition::getValues).map(inMemory(table)::nameOf).toList();
  }

  private static <T> List<String> names(
      String database, List<String> storedNames, Map<TableName, Optional<T>> changes) {
    Set<String> names = new TreeSet<>(storedNames);
    changes.forEach((name, value) -> {
      if (name.database().equalsIgnoreCase(database)) {
        update(names, name.table(), value);
      }
    });
    return List.copyOf(names);
  }

  private static void update(Set<String> names, String name, Optional<?> value) {
    if (value.isPresent()) {
      names.add(name);
    } else {
      names.remove(name);
    }
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}

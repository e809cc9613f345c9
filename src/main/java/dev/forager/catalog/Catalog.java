package dev.forager.catalog;

import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Disposal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Databases, tables and partitions, as the metastore's own records. One thread uses a catalog at a
 * time. Every failure is a {@code ForagerException}, and a {@link NameTakenException} if the thing
 * to create exists; after a failed change, only reading again tells whether it took effect.
 */
public interface Catalog extends AutoCloseable {
  /** The setting by which a metastore refuses some changes of a column's type. */
  String TYPE_CHECK = "hive.metastore.disallow.incompatible.col.type.changes";

  List<String> databaseNames();

  Optional<Database> database(String name);

  void createDatabase(Database database);

  /** The folder for those new tables of the database that are given no location. */
  String tablesFolder(Database database);

  /** Drops a database that holds no tables or functions, and leaves its folder. */
  void dropDatabase(String name);

  List<String> tableNames(String database);

  /** Those of {@link #tableNames} that are views. */
  List<String> viewNames(String database);

  Optional<Table> table(TableName name);

  void createTable(Table table);

  /** Stores the table as given, statistics included. */
  void alterTable(Table table);

  /**
   * Stores the table or view {@code name} under the name that {@code renamed} has, which must be
   * free. Its files and those of its partitions stay where they are.
   */
  void renameTable(TableName name, Table renamed);

  /** Options for {@link #alterColumns}. */
  enum ColumnOption {
    /** Every partition gets the columns too. */
    CASCADE,
    /** The metastore is asked to leave out its own check of the new types. */
    ANY_TYPES
  }

  /**
   * As {@link #alterTable}. A metastore changes the table and its partitions in one transaction.
   */
  default void alterColumns(Table table, Set<ColumnOption> options) {
    alterTable(table);
    if (options.contains(ColumnOption.CASCADE)) {
      List<Partition> partitions = Tables.partitions(this, table);
      partitions.forEach(partition -> partition.getSd().setCols(table.getSd().getCols()));
      alterPartitions(Tables.name(table), partitions);
    }
  }

  /** Drops the table, and its files if the table owns them. */
  void dropTable(TableName name, Disposal disposal);

  default void dropTable(TableName name) {
    dropTable(name, Disposal.TRASH);
  }

  /** Escaped names such as {@code month=03/day=01}, sorted. */
  List<String> partitionNames(TableName table);

  /**
   * The names of the partitions whose leading keys have these values, sorted, and perhaps others.
   * An empty value stands for any.
   */
  List<String> partitionNames(TableName table, List<String> values);

  /** Those of the named partitions that exist. Any number may be asked for. */
  List<Partition> partitions(TableName table, List<String> names);

  /** Fails, and names it, if one of these partitions could not be added as it is spelled. */
  void checkStorable(Table table, List<String> names);

  /** Adds any number of new partitions, in batches, with their statistics as given. */
  void addPartitions(TableName table, List<Partition> partitions);

  /** Stores any number of existing partitions, in batches, with their statistics as given. */
  void alterPartitions(TableName table, List<Partition> partitions);

  /** Gives a partition the free values of {@code renamed}. An external table's files stay. */
  default void renamePartition(TableName table, List<String> values, Partition renamed) {
    addPartitions(table, List.of(renamed));
    dropPartition(table, values);
  }

  /** Forgets the partition and leaves its files. */
  void dropPartition(TableName table, List<String> values);

  Optional<Function> function(String database, String name);

  List<String> functionNames(String database);

  void createFunction(Function function);

  void dropFunction(String database, String name);

  @Override
  void close();
}

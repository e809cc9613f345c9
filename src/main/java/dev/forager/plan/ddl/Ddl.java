package dev.forager.plan.ddl;

import dev.forager.plan.TableReference;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/** A statement that is not a query. Names are in lower case, and paths as the script has them. */
public sealed interface Ddl {
  /** A statement that prints, and changes nothing. */
  sealed interface Inquiry extends Ddl {}

  /** A statement that changes a table that exists. */
  sealed interface TableChange extends Ddl {
    TableReference table();
  }

  /** A statement whose effect ends with the session. */
  sealed interface Transient extends Ddl {}

  /** A statement that gives a view its query. */
  sealed interface ViewDefinition extends Ddl {
    TableReference view();

    ViewQuery query();
  }

  record CreateDatabase(
      String name,
      boolean ifNotExists,
      @Nullable String comment,
      @Nullable String location,
      Map<String, String> properties)
      implements Ddl {}

  record DropDatabase(String name, boolean ifExists, boolean cascade) implements Ddl {}

  record Use(String database) implements Ddl {}

  record CreateTable(TableDefinition definition) implements Ddl {}

  /** Its table is created by the load's commit. */
  record CreateTableAs(TableDefinition definition, ASTNode query) implements Ddl {}

  record DropTable(TableReference table, boolean ifExists, Disposal disposal) implements Ddl {}

  record Truncate(TableReference table, PartitionSpec partitions) implements TableChange {}

  record NewPartition(PartitionSpec spec, @Nullable String location) {}

  record AddPartitions(TableReference table, boolean ifNotExists, List<NewPartition> partitions)
      implements TableChange {}

  record DropPartitions(
      TableReference table, boolean ifExists, List<PartitionSpec> specs, Disposal disposal)
      implements TableChange {}

  /** A change to the columns of the table, or with a clause, of the partitions that it matches. */
  sealed interface ColumnChange extends TableChange {
    PartitionSpec partition();

    /** Whether the table's partitions get its new columns too. */
    boolean cascade();
  }

  record AddColumns(
      TableReference table,
      PartitionSpec partition,
      List<ColumnDefinition> columns,
      boolean cascade)
      implements ColumnChange {}

  record ReplaceColumns(
      TableReference table,
      PartitionSpec partition,
      List<ColumnDefinition> columns,
      boolean cascade)
      implements ColumnChange {}

  /**
   * {@code CHANGE COLUMN}.
   *
   * @param after the column that it is to follow: empty for {@code FIRST}, and null if it stays
   */
  record ChangeColumn(
      TableReference table,
      PartitionSpec partition,
      String oldName,
      ColumnDefinition column,
      @Nullable String after,
      boolean cascade)
      implements ColumnChange {}

  record RenameTable(TableReference table, TableReference newName) implements TableChange {}

  record RenamePartition(TableReference table, PartitionSpec partition, PartitionSpec newValues)
      implements TableChange {}

  record UnsetTableProperties(TableReference table, List<String> keys, boolean ifExists)
      implements TableChange {}

  /** A change to where or how files are stored. With an empty partition, it is the table's. */
  sealed interface StorageChange extends TableChange {
    PartitionSpec partition();
  }

  record SetLocation(TableReference table, PartitionSpec partition, String location)
      implements StorageChange {}

  record SetFileFormat(TableReference table, PartitionSpec partition, StoredAs format)
      implements StorageChange {}

  record SetSerde(
      TableReference table, PartitionSpec partition, String serde, Map<String, String> properties)
      implements StorageChange {}

  record UnsetSerdeProperties(TableReference table, PartitionSpec partition, List<String> keys)
      implements StorageChange {}

  /** {@code ANALYZE TABLE}, of the partitions that the clause matches. */
  record Analyze(TableReference table, PartitionSpec partitions, Depth depth)
      implements TableChange {
    public enum Depth {
      FILES,
      ROWS,
      COLUMNS
    }
  }

  record SetTableProperties(TableReference table, Map<String, String> properties)
      implements TableChange {}

  record SetSerdeProperties(
      TableReference table, PartitionSpec partition, Map<String, String> properties)
      implements StorageChange {}

  /** {@code MSCK}. Without {@code REPAIR} it neither adds nor drops, and prints what it found. */
  record Repair(TableReference table, boolean add, boolean drop) implements TableChange {}

  record LoadData(
      TableReference table, PartitionSpec partition, String path, boolean local, boolean overwrite)
      implements TableChange {}

  record SetBuckets(TableReference table, Buckets buckets) implements TableChange {}

  record NotSorted(TableReference table) implements TableChange {}

  record ViewColumn(String name, @Nullable String comment) {}

  /** Without columns, the view takes the query's names. Its comment is among the properties. */
  record CreateView(
      TableReference view,
      boolean orReplace,
      boolean ifNotExists,
      List<ViewColumn> columns,
      Map<String, String> properties,
      ViewQuery query)
      implements ViewDefinition {}

  record AlterViewQuery(TableReference view, ViewQuery query) implements ViewDefinition {}

  record RenameView(TableReference view, TableReference newName) implements Ddl {}

  record SetViewProperties(TableReference view, Map<String, String> properties) implements Ddl {}

  record UnsetViewProperties(TableReference view, List<String> keys, boolean ifExists)
      implements Ddl {}

  record DropView(TableReference view, boolean ifExists) implements Ddl {}

  record ShowViews(@Nullable String database, @Nullable String pattern) implements Inquiry {}

  record ShowDatabases(@Nullable String pattern) implements Inquiry {}

  record ShowTables(@Nullable String database, @Nullable String pattern) implements Inquiry {}

  record ShowPartitions(TableReference table, PartitionSpec filter) implements Inquiry {}

  record Describe(TableReference table, PartitionSpec partition, boolean formatted)
      implements Inquiry {}

  record ShowCreateTable(TableReference table) implements Inquiry {}

  record ShowColumns(TableReference table, @Nullable String pattern, boolean sorted)
      implements Inquiry {}

  record ShowProperties(TableReference table, @Nullable String key) implements Inquiry {}

  record DescribeDatabase(String name, boolean extended) implements Inquiry {}

  record ShowFunctions(@Nullable String pattern) implements Inquiry {}

  record DescribeFunction(String name, boolean extended) implements Inquiry {}

  /** {@code RELOAD FUNCTIONS}. It has nothing to do, since each query looks its functions up. */
  record ReloadFunctions() implements Transient {}

  /** A file that {@code USING} names. */
  record Resource(Resource.Type type, String path) {
    public enum Type {
      JAR,
      FILE
    }
  }

  /** Functions are named as tables are: by an optional database and a name. */
  record CreateFunction(TableReference name, String className, List<Resource> resources)
      implements Ddl {}

  record DropFunction(TableReference name, boolean ifExists) implements Ddl {}

  record CreateTemporaryFunction(String name, String className, List<Resource> resources)
      implements Transient {}

  record DropTemporaryFunction(String name, boolean ifExists) implements Transient {}

  record CreateMacro(Macro macro) implements Transient {}

  record DropMacro(String name) implements Transient {}
}

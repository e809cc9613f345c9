package dev.forager.table.hive.ddl.report;

import com.google.common.collect.Lists;
import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.NamePattern;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * The lines that SHOW and DESCRIBE print.
 *
 * @param tables gives a table after any interrupted change to it has been finished
 */
public record Reports(
    Catalog catalog, Settings settings, String currentDatabase, Function<TableName, Table> tables) {
  public List<String> lines(Ddl.Inquiry statement) {
    if (statement instanceof Ddl.ShowDatabases show) {
      return NamePattern.like(catalog.databaseNames(), show.pattern());
    } else if (statement instanceof Ddl.DescribeDatabase describe) {
      return List.of(databaseLine(database(describe.name()), describe));
    } else if (statement instanceof Ddl.ShowTables show) {
      return NamePattern.like(
          catalog.tableNames(database(show.database()).getName()), show.pattern());
    } else if (statement instanceof Ddl.ShowViews show) {
      return NamePattern.like(
          catalog.viewNames(database(show.database()).getName()), show.pattern());
    } else if (statement instanceof Ddl.ShowPartitions show) {
      return partitions(table(show.table()), show.filter());
    } else if (statement instanceof Ddl.ShowColumns show) {
      Stream<String> names = Tables.allColumns(table(show.table())).stream().map(Column::name);
      return NamePattern.like((show.sorted() ? names.sorted() : names).toList(), show.pattern())
          .stream()
          .map(Description::cell)
          .toList();
    } else if (statement instanceof Ddl.ShowProperties show) {
      return properties(table(show.table()), show.key());
    } else if (statement instanceof Ddl.ShowCreateTable show) {
      return CreateStatement.of(table(show.table()), show.table());
    }
    Ddl.Describe describe = (Ddl.Describe) statement;
    return description(table(describe.table()), describe);
  }

  private Table table(TableReference reference) {
    return tables.apply(reference.resolve(currentDatabase));
  }

  private Database database(@Nullable String written) {
    String name = Objects.requireNonNullElse(written, currentDatabase);
    return catalog.database(name).orElseThrow(() -> Tables.noDatabase(name));
  }

  /** The two empty cells are for the connector and the name of a remote database. */
  private static String databaseLine(Database database, Ddl.DescribeDatabase statement) {
    List<@Nullable Object> cells =
        Lists.newArrayList(
            database.getName(),
            database.getDescription(),
            database.getLocationUri(),
            database.getManagedLocationUri(),
            database.getOwnerName(),
            database.getOwnerType(),
            "",
            "");
    if (statement.extended()) {
      cells.add(database.getParametersSize() == 0 ? "" : new TreeMap<>(database.getParameters()));
    }
    return cells.stream()
        .map(cell -> Printable.of(Objects.toString(cell, "")))
        .collect(Collectors.joining("\t"));
  }

  private static List<String> properties(Table table, @Nullable String key) {
    if (key != null && !table.getParameters().containsKey(key)) {
      return List.of(
          "Table %s does not have property: %s".formatted(Tables.name(table), Printable.of(key)));
    }
    return new TreeMap<>(table.getParameters())
        .entrySet().stream()
            .filter(property -> key == null || property.getKey().equals(key))
            .map(property ->
                Printable.of(property.getKey())
                    + "\t"
                    + Printable.of(Objects.toString(property.getValue(), "")))
            .toList();
  }

  private List<String> partitions(Table table, PartitionSpec filter) {
    if (table.getPartitionKeysSize() == 0) {
      throw new ForagerException(
          "Cannot show the partitions of " + Tables.name(table) + ": it is not partitioned.");
    }
    return PartitionSpecs.names(catalog, filter, table).stream().map(Printable::of).toList();
  }

  private List<String> description(Table table, Ddl.Describe statement) {
    if (!statement.partition().isEmpty()) {
      Partition partition = PartitionSpecs.existing(catalog, statement.partition(), table);
      return statement.formatted()
          ? Description.formatted(table, partition, settings.timeZone())
          : Description.brief(table, partition.getSd());
    }
    if (!statement.formatted()) {
      return Description.brief(table, table.getSd());
    }
    if (table.getPartitionKeysSize() > 0) {
      int count = catalog.partitionNames(Tables.name(table)).size();
      table.putToParameters("numPartitions", Integer.toString(count));
    }
    return Description.formatted(table, settings.timeZone());
  }
}

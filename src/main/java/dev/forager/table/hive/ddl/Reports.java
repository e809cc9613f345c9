package dev.forager.table.hive.ddl;

import com.google.common.base.Splitter;
import dev.forager.catalog.Catalog;
import dev.forager.catalog.Databases;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Settings;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.table.hive.partition.PartitionSpecs;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** The lines that SHOW and DESCRIBE print. */
record Reports(Catalog catalog, Settings settings) {
  List<String> databases(@Nullable String pattern) {
    return like(catalog.databaseNames(), pattern);
  }

  List<String> tables(String database, @Nullable String pattern) {
    if (catalog.database(database).isEmpty()) {
      throw Tables.noDatabase(database);
    }
    return like(catalog.tableNames(database), pattern);
  }

  List<String> views(String database, @Nullable String pattern) {
    Databases.require(catalog, database);
    return like(catalog.viewNames(database), pattern);
  }

  List<String> partitions(Table table, PartitionSpec filter) {
    if (table.getPartitionKeysSize() == 0) {
      throw new ForagerException(
          "Cannot show the partitions of " + Tables.name(table) + ": it is not partitioned.");
    }
    return PartitionSpecs.names(catalog, filter, table).stream().map(Printable::of).toList();
  }

  List<String> description(Table table, Ddl.Describe statement) {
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

  /**
   * Takes the wildcards of Hive 4, {@code %} and {@code _}, and the older {@code *} and {@code |}.
   */
  private static List<String> like(List<String> names, @Nullable String pattern) {
    if (pattern == null) {
      return names;
    }
    List<String> choices =
        Splitter.on('|')
            .trimResults()
            .splitToList(pattern.replace('%', '*').replace('_', '?').replace("\\?", "_"));
    return names.stream()
        .filter(name ->
            choices.stream()
                .anyMatch(each -> FilenameUtils.wildcardMatch(name, each, IOCase.INSENSITIVE)))
        .toList();
  }
}

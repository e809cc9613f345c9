package dev.forager.table;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Databases;
import dev.forager.plan.TableName;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.ExportFolder;
import dev.forager.table.hive.HiveTable;
import dev.forager.table.hive.RejectsStore;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Looks tables up in a catalog. It is the one place that knows every kind of table. */
public final class WarehouseTables {
  private final Catalog catalog;
  private final Configuration configuration;

  public WarehouseTables(Catalog catalog, Configuration configuration) {
    this.catalog = catalog;
    this.configuration = configuration;
  }

  public Optional<WarehouseTable> find(TableName name) {
    return ExportFolder.find(name, configuration)
        .or(() -> HiveTable.find(catalog, name))
        .map(handle -> handle.open(catalog, configuration));
  }

  /** The table, or a failure that says whether it or its database is missing. */
  public WarehouseTable require(TableName name) {
    return find(name).orElseThrow(() -> Databases.noTable(catalog, name));
  }

  /** Where the rejected lines of loads into any kind of table are kept. */
  public RejectsStore rejects() {
    return new Commits(catalog, configuration).rejects();
  }
}

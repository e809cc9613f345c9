package dev.forager.session.state;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.View;
import dev.forager.plan.ddl.Ddl;
import dev.forager.table.WarehouseTable;
import dev.forager.table.WarehouseTables;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.RejectsStore;
import dev.forager.table.hive.ddl.DdlRunner;
import dev.forager.table.hive.ddl.FolderMove;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The tables as a session sees them: its temporary ones first, and from its current database. */
public final class SessionTables implements AutoCloseable {
  private final CatalogAddress address;
  private final Background<Catalog> stored;
  private final SessionCatalog catalog;
  private final SessionSettings settings;
  private String database;

  /** Starts to open the metastore, without waiting for it. */
  public SessionTables(SessionOptions options, SessionSettings settings, LocalScratch scratch) {
    Settings start = settings.all();
    // A preview changes nothing, so it does not make the warehouse either.
    this.address =
        options.preview()
                && options.catalog() instanceof CatalogAddress.Embedded embedded
                && !embedded.exists()
            ? new CatalogAddress.Embedded(scratch.folder().toString())
            : options.catalog();
    this.stored = Background.make("metastore", () -> Catalogs.open(address, start));
    this.catalog =
        options.preview()
            ? SessionCatalog.preview(stored, start)
            : new SessionCatalog(stored, start);
    this.settings = settings;
    this.database = options.database();
  }

  /** Where a commit step finds the stored tables. */
  public CatalogAddress address() {
    return address;
  }

  public SessionCatalog catalog() {
    return catalog;
  }

  /** Whether changes stay in memory. */
  public boolean isPreview() {
    return SessionCatalog.isPreview(catalog);
  }

  public String database() {
    return database;
  }

  public void use(String name) {
    database = name;
  }

  public TableName resolve(TableReference table) {
    return table.resolve(database);
  }

  public Optional<WarehouseTable> find(TableName name) {
    return tables().find(name);
  }

  /** Empty if the name is a table's, or nothing's. */
  public Optional<View> view(TableReference reference) {
    return catalog.view(resolve(reference));
  }

  public WarehouseTable require(TableName name) {
    return tables().require(name);
  }

  /** The table, after any interrupted change to it has been finished. */
  public WarehouseTable settled(TableReference reference) {
    if (!isPreview()) {
      FolderMove.settle(catalog, resolve(reference), settings.configuration());
    }
    WarehouseTable table = require(resolve(reference));
    if (!isPreview()) {
      table.settle();
    }
    return table;
  }

  /** The table of a {@code CREATE TABLE AS}, which does not exist yet. */
  public WarehouseTable planned(Ddl.CreateTableAs statement, List<Column> columns) {
    return ddl(new StringBuilder())
        .tableFor(statement, columns)
        .open(catalog, settings.configuration());
  }

  public RejectsStore rejects() {
    return tables().rejects();
  }

  public DdlRunner ddl(Appendable out) {
    Configuration configuration = settings.configuration();
    return new DdlRunner(
        catalog, new Commits(catalog, configuration), configuration, database, settings.all(), out);
  }

  private WarehouseTables tables() {
    return new WarehouseTables(catalog, settings.configuration());
  }

  @Override
  public void close() {
    try {
      catalog.close();
    } finally {
      stored.ifMade(Catalog::close);
    }
  }
}

package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Databases;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.catalog.Views;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.error.ForagerException;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.Disposal;
import dev.forager.plan.ddl.TableDefinition;
import dev.forager.plan.ddl.ViewContent;
import dev.forager.storage.HadoopUser;
import dev.forager.table.LoadIds;
import dev.forager.table.TableHandle;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.HiveTable;
import dev.forager.table.hive.ddl.report.Reports;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.Table;

/** Carries out statements, under a session's current database and settings. */
public final class DdlRunner {
  private final Catalog catalog;
  private final Commits commits;
  private final Folders folders;
  private final String currentDatabase;
  private final Settings settings;
  private final Appendable out;

  /** On a preview's {@link SessionCatalog}, no file is touched and the commits go unused. */
  public DdlRunner(
      Catalog catalog,
      Commits commits,
      Configuration configuration,
      String currentDatabase,
      Settings settings,
      Appendable out) {
    this.catalog = catalog;
    this.commits = commits;
    folders = new Folders(configuration);
    this.currentDatabase = currentDatabase;
    this.settings = settings;
    this.out = out;
  }

  /** As {@link #run(Ddl, String)}, for a statement that is not a retry. */
  public List<String> run(Ddl statement) {
    return run(statement, LoadIds.next());
  }

  /**
   * Runs any statement that needs neither a query nor the session's functions. For USE, it checks
   * that the database exists.
   *
   * @param loadId names a change to files, which is made only once under the same name
   * @return notes for the user, which do not belong among the printed rows
   */
  public List<String> run(Ddl statement, String loadId) {
    TableFiles files = files(loadId);
    if (statement instanceof Ddl.TableChange change) {
      return new TableChanges(catalog, files, folders, settings, currentDatabase)
          .run(change, this::print);
    } else if (statement instanceof Ddl.CreateTable create) {
      return createTable(create.definition());
    } else if (statement instanceof Ddl.Inquiry report) {
      new Reports(catalog, settings, currentDatabase, name -> files.settled(catalog, name))
          .lines(report)
          .forEach(this::print);
    } else if (statement instanceof Ddl.RenameView rename) {
      views().rename(rename);
    } else if (statement instanceof Ddl.SetViewProperties set) {
      views().setProperties(set);
    } else if (statement instanceof Ddl.UnsetViewProperties unset) {
      views().unsetProperties(unset);
    } else if (statement instanceof Ddl.DropView drop) {
      views().drop(drop, mayBeMissing(drop.ifExists()));
    } else if (statement instanceof Ddl.DropTable drop) {
      TableName name = drop.table().resolve(currentDatabase);
      // As in Hive, IF EXISTS passes over a view, so that a script can drop whichever it finds.
      if (drop.ifExists() && catalog.table(name).filter(table -> !Views.isView(table)).isEmpty()) {
        return List.of();
      }
      return dropTable(name, mayBeMissing(drop.ifExists()), drop.disposal(), List.of(), files);
    } else if (statement instanceof Ddl.CreateDatabase create) {
      createDatabase(create);
    } else if (statement instanceof Ddl.DropDatabase drop) {
      dropDatabase(drop, files);
    } else if (statement instanceof Ddl.Use use) {
      Databases.require(catalog, use.database());
    } else if (statement instanceof Ddl.CreateFunction create) {
      new StoredFunctions(catalog, folders).create(create.name().resolve(currentDatabase), create);
    } else if (statement instanceof Ddl.DropFunction drop) {
      new StoredFunctions(catalog, folders)
          .drop(drop.name().resolve(currentDatabase), mayBeMissing(drop.ifExists()));
    } else {
      throw new IllegalArgumentException("The session runs " + statement.getClass());
    }
    return List.of();
  }

  /**
   * The unsaved table of a CREATE TABLE AS, with its location. Whether the name is free is for the
   * caller to check. The columns that PARTITIONED BY names come last, in its order.
   */
  public TableHandle tableFor(Ddl.CreateTableAs statement, List<Column> queryColumns) {
    Databases.require(catalog, statement.definition().name().resolve(currentDatabase).database());
    return new HiveTable.Handle(factory().selected(statement.definition(), queryColumns));
  }

  /** {@code content} checks the query, and is called only if the view is to be stored. */
  public void defineView(Ddl.ViewDefinition statement, Supplier<ViewContent> content) {
    views().define(statement, content);
  }

  /** Returns notes for the user. A preview stores nothing, and so measures nothing. */
  public List<String> analyze(Ddl.Analyze statement, ToLongFunction<TableName> rowCounter) {
    Table table =
        files(LoadIds.next()).settled(catalog, statement.table().resolve(currentDatabase));
    Tables.checkPlain(table);
    // Nothing reads a temporary table's statistics.
    return SessionCatalog.isPreview(catalog) || table.isTemporary()
        ? List.of()
        : new Analysis(catalog, folders, table, rowCounter).run(statement);
  }

  private TableFiles files(String loadId) {
    return SessionCatalog.isPreview(catalog)
        ? new PreviewFiles(catalog, folders)
        : new CommittedFiles(catalog, commits, folders, loadId);
  }

  private StoredViews views() {
    return new StoredViews(catalog, currentDatabase);
  }

  private List<String> createTable(TableDefinition definition) {
    TableName name = definition.name().resolve(currentDatabase);
    if (definition.ifNotExists() && !definition.temporary() && catalog.table(name).isPresent()) {
      return List.of();
    }
    Databases.require(catalog, name.database());
    Table table = factory().declared(definition);
    try {
      catalog.createTable(table);
    } catch (NameTakenException e) {
      if (!definition.ifNotExists()) {
        throw e;
      }
      return List.of();
    }
    boolean keepsFiles =
        !definition.external()
            && !definition.temporary()
            && !definition.properties().containsKey("EXTERNAL")
            && !table.getParameters().containsKey(Tables.PURGE);
    return keepsFiles
        ? List.of(
            "%s is external, since its folder already holds files: DROP TABLE will leave them."
                .formatted(name))
        : List.of();
  }

  private List<String> dropTable(
      TableName name,
      boolean mayBeMissing,
      Disposal disposal,
      List<Table> companions,
      TableFiles files) {
    if (mayBeMissing && catalog.table(name).isEmpty()) {
      return List.of();
    }
    Table table = Tables.require(catalog, name);
    Tables.checkPlain(table);
    List<String> notes = List.of();
    try {
      table = files.settled(catalog, name);
    } catch (ForagerException e) {
      // Dropping is the way out of a table that cannot be settled.
      notes =
          List.of("Dropped %s without settling its last load. %s".formatted(name, e.getMessage()));
    }
    files.checkDroppable(table, companions);
    new TableEditor(catalog, files, folders, table).drop(disposal);
    return notes;
  }

  private void createDatabase(Ddl.CreateDatabase statement) {
    if (statement.ifNotExists() && catalog.database(statement.name()).isPresent()) {
      return;
    }
    Database database =
        new Database(
            statement.name(),
            statement.comment(),
            statement.location() == null ? null : folders.qualifyFolder(statement.location()),
            new HashMap<>(statement.properties()));
    database.setOwnerName(HadoopUser.name());
    database.setOwnerType(PrincipalType.USER);
    try {
      catalog.createDatabase(database);
    } catch (NameTakenException e) {
      if (!statement.ifNotExists()) {
        throw e;
      }
    }
  }

  /** Hive deletes the database's whole folder, and with it the files of external tables. */
  private void dropDatabase(Ddl.DropDatabase statement, TableFiles files) {
    String name = statement.name();
    if (name.equals("default")) {
      throw new ForagerException("Cannot drop the database default: every metastore needs it.");
    }
    Optional<Database> database = catalog.database(name);
    if (database.isEmpty()) {
      if (statement.ifExists()) {
        return;
      }
      throw Tables.noDatabase(name);
    }
    List<TableName> tables = tablesIn(name);
    List<String> functions = catalog.functionNames(name);
    if (!statement.cascade() && !(tables.isEmpty() && functions.isEmpty())) {
      throw new ForagerException(
          "Cannot drop database %s: it holds tables or functions. Add CASCADE to drop them too."
              .formatted(name));
    }
    List<Table> all =
        tables.stream()
            .map(table -> Tables.require(catalog, table))
            .filter(table -> !Views.isView(table))
            .toList();
    all.forEach(Tables::checkPlain);
    // Once a table is dropped, nothing tells that its files were not those of the table around it.
    all.forEach(table -> files.checkDroppable(table, all));
    all.forEach(table -> dropTable(Tables.name(table), true, Disposal.TRASH, all, files));
    catalog.viewNames(name).forEach(view -> catalog.dropTable(new TableName(name, view)));
    // These were hidden by temporary tables of the same names.
    tablesIn(name).forEach(table -> dropTable(table, true, Disposal.TRASH, all, files));
    functions.forEach(function -> catalog.dropFunction(name, function));
    catalog.dropDatabase(name);
    files.removeIfEmpty(database.get().getLocationUri());
  }

  private List<TableName> tablesIn(String database) {
    return catalog.tableNames(database).stream()
        .map(each -> new TableName(database, each))
        .toList();
  }

  private boolean mayBeMissing(boolean ifExists) {
    return ifExists || ignoresMissing(settings);
  }

  static boolean ignoresMissing(Settings settings) {
    return settings.flag("hive.exec.drop.ignorenonexistent", true);
  }

  private TableFactory factory() {
    return new TableFactory(catalog, folders, currentDatabase, settings);
  }

  private void print(String line) {
    try {
      out.append(line).append('\n');
    } catch (IOException e) {
      throw new ForagerException("Cannot print the result: " + e.getMessage(), e);
    }
  }
}

package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Databases;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.catalog.Views;
import dev.forager.error.ForagerException;
import dev.forager.format.registry.FileFormat;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.StoredAs;
import dev.forager.plan.ddl.ViewContent;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Table;

/** Creates, changes and drops views, and stores them as Hive 4 does. */
record StoredViews(Catalog catalog, String currentDatabase) {
  /** {@code content} is asked for only if the view is to be stored. */
  void define(Ddl.ViewDefinition statement, Supplier<ViewContent> content) {
    TableName name = statement.view().resolve(currentDatabase);
    if (!(statement instanceof Ddl.CreateView create)) {
      catalog.alterTable(filled(require(name), content.get()));
      return;
    }
    Databases.require(catalog, name.database());
    Optional<Table> present = catalog.table(name);
    if (present.isPresent() && create.orReplace()) {
      Table view = filled(checked(present.get()), content.get());
      view.getParameters().putAll(create.properties());
      catalog.alterTable(view);
    } else if (present.isEmpty()) {
      add(filled(blank(name, create.properties()), content.get()), create);
    } else if (!create.ifNotExists()) {
      throw new NameTakenException("create view " + name);
    }
  }

  private void add(Table view, Ddl.CreateView statement) {
    try {
      catalog.createTable(view);
    } catch (NameTakenException e) {
      if (!statement.ifNotExists()) {
        throw e;
      }
    }
  }

  void rename(Ddl.RenameView statement) {
    TableName name = statement.view().resolve(currentDatabase);
    TableName newName = statement.newName().resolve(currentDatabase);
    Table view = require(name);
    Renames.checkFree(catalog, view, newName);
    catalog.renameTable(name, Renames.withName(view, newName));
  }

  void setProperties(Ddl.SetViewProperties statement) {
    Table view = require(statement.view().resolve(currentDatabase));
    view.getParameters().putAll(statement.properties());
    catalog.alterTable(view);
  }

  void unsetProperties(Ddl.UnsetViewProperties statement) {
    Table view = require(statement.view().resolve(currentDatabase));
    TableEditor.removeProperties(view, statement.keys(), statement.ifExists());
    catalog.alterTable(view);
  }

  /** As in Hive, {@code IF EXISTS} passes over a table of that name. */
  void drop(Ddl.DropView statement, boolean mayBeMissing) {
    TableName name = statement.view().resolve(currentDatabase);
    boolean absent =
        catalog
            .table(name)
            .map(found -> statement.ifExists() && !Views.isView(found))
            .orElse(mayBeMissing);
    if (!absent) {
      catalog.dropTable(Tables.name(require(name)));
    }
  }

  private Table require(TableName name) {
    return checked(
        catalog
            .table(name)
            .orElseThrow(() ->
                new ForagerException(
                    "Cannot find view " + name + ". SHOW VIEWS lists those that exist.")));
  }

  private static Table checked(Table table) {
    if (!Views.isView(table)) {
      throw new ForagerException(
          "Cannot use %s as a view: it is a table. Use ALTER TABLE or DROP TABLE, or another name."
              .formatted(Tables.name(table)));
    }
    return table;
  }

  private static Table blank(TableName name, Map<String, String> properties) {
    Table view = TableFactory.blank(name);
    view.setTableType(TableType.VIRTUAL_VIEW.name());
    view.getParameters().putAll(properties);
    StoredAs text = FileFormat.storedAs("textfile").orElseThrow();
    view.getSd().setInputFormat(text.input());
    view.getSd().setOutputFormat(text.output());
    return view;
  }

  private static Table filled(Table view, ViewContent content) {
    view.setViewOriginalText(content.originalText());
    view.setViewExpandedText(content.expandedText());
    view.getSd().setCols(FieldSchemas.of(content.columns()));
    view.setPartitionKeys(new ArrayList<>());
    // Spark's notes on its own query would mislead it about the new one.
    view.getParameters()
        .keySet()
        .removeIf(key ->
            key.matches("spark\\.sql\\..*|view\\.(query|catalogAndNamespace)\\..*|presto_view"));
    return view;
  }
}

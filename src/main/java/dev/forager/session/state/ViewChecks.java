package dev.forager.session.state;

import dev.forager.catalog.Views;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.View;
import dev.forager.plan.ddl.ColumnDefinition;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.ViewContent;
import dev.forager.plan.ddl.ViewQuery;
import dev.forager.sql.ddl.ViewExpansion;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.QueryReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Checks a view's query against the session's tables and functions, and prepares it for storing.
 */
public record ViewChecks(
    SessionTables tables,
    SessionFunctions functions,
    BiFunction<Query, Set<String>, List<Column>> columnsOf) {
  public ViewContent content(Ddl.ViewDefinition statement) {
    TableName name = tables.resolve(statement.view());
    ViewQuery query = statement.query();
    String expanded = ViewExpansion.expand(query.text(), this::base, this::function);
    checkNoCycle(name, expanded);
    List<Column> given =
        columnsOf.apply(QueryReader.read(query.tree()), CallSyntax.namesIn(query.tree()));
    List<ColumnDefinition> columns =
        columns(given, statement instanceof Ddl.CreateView create ? create.columns() : List.of());
    List<String> names = columns.stream().map(ColumnDefinition::name).toList();
    ColumnDefinition.checkNames(names.stream());
    return new ViewContent(
        query.text(),
        ViewExpansion.named(
            expanded, name.table(), given.stream().map(Column::name).toList(), names),
        columns);
  }

  /** Refuses a new name by which the view would come to read itself. */
  public void check(Ddl.RenameView statement) {
    TableName name = tables.resolve(statement.newName());
    tables.view(statement.view()).ifPresent(view -> checkNoCycle(name, view.text()));
  }

  private static List<ColumnDefinition> columns(List<Column> given, List<Ddl.ViewColumn> named) {
    if (named.isEmpty()) {
      return given.stream()
          .map(each -> new ColumnDefinition(each.name(), each.type(), null))
          .toList();
    }
    if (named.size() != given.size()) {
      throw new UsageException(
          "Cannot name %s columns: the query gives %s. Make the two lists alike."
              .formatted(named.size(), given.size()));
    }
    return IntStream.range(0, named.size())
        .mapToObj(i ->
            new ColumnDefinition(named.get(i).name(), given.get(i).type(), named.get(i).comment()))
        .toList();
  }

  private ViewExpansion.Base base(TableReference table) {
    TableName name = tables.resolve(table);
    List<Column> columns =
        Views.storedColumns(tables.catalog(), name)
            .orElseThrow(() ->
                new UsageException(
                    "Cannot make a view of %s: it is a temporary table, which the view would outlast. Create it without TEMPORARY, or use WITH."
                        .formatted(name)));
    return new ViewExpansion.Base(name, columns.stream().map(Column::name).toList());
  }

  private String function(String name) {
    if (functions.macro(name).isPresent()) {
      throw new UsageException(
          "Cannot call the macro %s in a view, which would outlast it. Write its expression out."
              .formatted(Printable.of(name)));
    }
    return functions.qualified(name);
  }

  private void checkNoCycle(TableName view, String text) {
    Set<TableName> seen = new HashSet<>();
    Deque<View> open = new ArrayDeque<>(List.of(new View(view, List.of(), text)));
    while (!open.isEmpty()) {
      View reader = open.remove();
      for (TableReference table : ViewExpansion.tablesIn(reader.text())) {
        TableName name = table.resolve(reader.name().database());
        if (name.equals(view)) {
          throw new UsageException(
              "Cannot let the view %s read itself%s. Name the tables behind it."
                  .formatted(view, reader.name().equals(view) ? "" : " through " + reader.name()));
        }
        if (seen.add(name)) {
          tables.catalog().view(name).ifPresent(open::add);
        }
      }
    }
  }
}

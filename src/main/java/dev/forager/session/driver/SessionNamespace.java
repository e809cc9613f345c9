package dev.forager.session.driver;

import dev.forager.error.UsageException;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.Target;
import dev.forager.plan.View;
import dev.forager.plan.ddl.Macro;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.session.state.SessionFunctions;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.source.account.SourceSettings;
import dev.forager.sql.analyzer.Binder;
import dev.forager.sql.analyzer.Namespace;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.QueryReader;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.table.WarehouseTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/** What a session has under the names in one statement. It asks the catalog once for each. */
final class SessionNamespace implements Namespace {
  private final SessionSettings settings;
  private final SessionTables tables;
  private final SessionFunctions functions;
  private final @Nullable GivenRows given;
  private final Map<TableName, WarehouseTable> found = new HashMap<>();
  private final Map<TableName, Optional<View>> views = new HashMap<>();

  SessionNamespace(
      SessionSettings settings,
      SessionTables tables,
      SessionFunctions functions,
      @Nullable GivenRows given) {
    this.settings = settings;
    this.tables = tables;
    this.functions = functions;
    this.given = given;
  }

  /** The tables that have been asked for. */
  Map<TableName, WarehouseTable> found() {
    return found;
  }

  /** The functions that a query calls, with those that its views call. */
  Set<String> withIndirect(Set<String> calls, Query query) {
    Set<String> all = new HashSet<>(calls);
    addCallsOfViews(query, all);
    return all;
  }

  private void addCallsOfViews(Query query, Set<String> all) {
    for (TableReference name : query.tables()) {
      Optional<View> view = views.containsKey(tables.resolve(name)) ? Optional.empty() : view(name);
      try {
        if (view.isPresent()) {
          ASTNode text = HiveSyntax.parse(view.get().text());
          all.addAll(CallSyntax.namesIn(text));
          addCallsOfViews(QueryReader.read(text, view.get().name().database()), all);
        }
      } catch (UsageException e) {
        throw Binder.unreadable(view.orElseThrow(), name, e);
      }
    }
  }

  @Override
  public Source table(TableReference table) {
    if (given != null && isGiven(table)) {
      return new Source(tables.resolve(table), given.columns(), List.of(), List.of(), true);
    }
    return open(table).source(List.of());
  }

  private boolean isGiven(TableReference table) {
    return given != null && table.table().equals(GivenRows.TABLE);
  }

  private WarehouseTable open(TableReference table) {
    return found.computeIfAbsent(tables.resolve(table), free -> tables.settled(table));
  }

  @Override
  public Optional<View> view(TableReference name) {
    return views.computeIfAbsent(
        tables.resolve(name), free -> isGiven(name) ? Optional.empty() : tables.view(name));
  }

  @Override
  public Optional<Macro> macro(String name) {
    return functions.macro(name);
  }

  @Override
  public Optional<Bucketing> bucketing(TableReference table) {
    return view(table).isPresent()
        ? Optional.empty()
        : Optional.ofNullable(
            open(table).target(new PartitionSpec(List.of()), Target.Mode.APPEND).bucketing());
  }

  @Override
  public boolean isIncremental(Source source) {
    // The settings are read from a partition, and the source has none yet.
    WarehouseTable table = found.get(source.name());
    Source whole =
        table == null || source.partitionKeys().isEmpty()
            ? source
            : table.source(table.partitionNames(List.of()).stream().limit(1).toList());
    return SourceSettings.isIncremental(whole, settings.all());
  }
}

package dev.forager.session.driver;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.session.state.SessionFunctions;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.JobStatement;
import dev.forager.sql.analyzer.Binder;
import dev.forager.sql.query.Query;
import dev.forager.table.WarehouseTable;
import dev.forager.task.UserCode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds queries to a session's tables and functions. */
final class QueryBinder {
  private final SessionSettings settings;
  private final SessionTables tables;
  private final SessionFunctions userFunctions;
  private final Preview preview;
  private @Nullable GivenRows given;

  @FunctionalInterface
  interface Use<T> {
    T of(BoundQuery query) throws IOException;
  }

  QueryBinder(
      SessionSettings settings,
      SessionTables tables,
      SessionFunctions userFunctions,
      Preview preview) {
    this.settings = settings;
    this.tables = tables;
    this.userFunctions = userFunctions;
    this.preview = preview;
  }

  void offer(GivenRows rows) {
    given = rows;
  }

  Target.@Nullable Mode givenMode() {
    return given == null ? null : given.mode();
  }

  <T> T bind(JobStatement.Selection step, Use<T> use) {
    return bind(step.query(), step.calls(), use);
  }

  <T> T bind(Query query, Set<String> calls, Use<T> use) {
    SessionNamespace namespace = new SessionNamespace(settings, tables, userFunctions, given);
    Environment environment = userFunctions.environment(namespace.withIndirect(calls, query));
    return UserCode.with(
        environment.jars(),
        () -> {
          try (Functions functions = Functions.open(environment, settings.configuration())) {
            return use.of(bound(query, namespace, environment, functions));
          }
        });
  }

  private BoundQuery bound(
      Query query, SessionNamespace namespace, Environment environment, Functions functions) {
    Map<TableName, WarehouseTable> found = namespace.found();
    Binder binder = new Binder(namespace, functions);
    List<Relation> outputs = binder.bind(query);
    BoundQuery bare = new BoundQuery(environment, functions, found, binder.sources(), outputs);
    SourceLookup lookup = new SourceLookup(bare.outputs(), functions);
    return bare.withSources(index -> {
      Source source = bare.sources().get(index);
      WarehouseTable table = found.get(source.name());
      return table == null ? source : preview.withSamples(lookup.read(index, table));
    });
  }
}

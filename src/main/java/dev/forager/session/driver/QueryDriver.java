package dev.forager.session.driver;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.session.state.SessionFunctions;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.JobStatement;
import dev.forager.sql.analyzer.Binder;
import dev.forager.table.WarehouseTable;
import dev.forager.task.DistributedCache;
import dev.forager.task.QueryPlan;
import dev.forager.task.UserCode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the statements that hold a query. Each is bound, optimized and planned the same way, and
 * differs only in where its rows go: to the screen, a preview, tables or the caller's pipeline.
 */
public final class QueryDriver {
  /** Rows as objects are many times the size and the work of their text, so tasks are small. */
  private static final int READ_TASKS = 4096;

  private final SessionSettings settings;
  private final SessionTables tables;
  private final SessionFunctions userFunctions;
  private final Preview preview;
  private final Fetch fetch;
  private final Loader loader;
  private @Nullable GivenRows given;

  @FunctionalInterface
  private interface Use<T> {
    T of(BoundQuery query) throws IOException;
  }

  public QueryDriver(
      SessionSettings settings,
      SessionTables tables,
      SessionFunctions userFunctions,
      Preview preview,
      Fetch fetch,
      Loader loader) {
    this.settings = settings;
    this.tables = tables;
    this.userFunctions = userFunctions;
    this.preview = preview;
    this.fetch = fetch;
    this.loader = loader;
  }

  public void offer(GivenRows rows) {
    given = rows;
  }

  public void run(JobStatement.Selection step, String loadId) {
    if (step.targets().isEmpty()) {
      bind(
          step,
          query -> {
            fetch.run(query.optimized());
            return true;
          });
    } else if (tables.isPreview()) {
      bind(
          step,
          query -> {
            preview.run(query, inserts(step, query, loadId));
            return true;
          });
    } else {
      loader.untilSettled(
          step.targets().stream().map(tables::resolve).toList(),
          loadId,
          () -> bind(step, query -> loader.tryOnce(query, inserts(step, query, loadId))));
    }
  }

  /** Plans a {@code SELECT} for the caller's own pipeline to run. */
  public PlannedQuery planRead(JobStatement.Selection step) {
    return bind(
        step,
        bound -> {
          BoundQuery query = bound.optimized();
          PlannedQuery plan = query.plan(settings.configuration(), query.parallelism(READ_TASKS));
          return new PlannedQuery(withoutSiteSecrets(plan.query()), plan.scan());
        });
  }

  private List<PlannedInsert> inserts(
      JobStatement.Selection step, BoundQuery query, String loadId) {
    return PlannedInsert.of(step, query, loadId, tables, given == null ? null : given.mode());
  }

  private <T> T bind(JobStatement.Selection step, Use<T> use) {
    Environment environment = userFunctions.environment(step.calls());
    return UserCode.with(
        environment.jars(),
        () -> {
          try (Functions functions = Functions.open(environment, settings.configuration())) {
            return use.of(bound(step, environment, functions));
          }
        });
  }

  private BoundQuery bound(
      JobStatement.Selection step, Environment environment, Functions functions) {
    Map<TableName, WarehouseTable> found = new HashMap<>();
    Binder binder = new Binder(name -> bareSource(name, found), functions);
    List<Relation> outputs = binder.bind(step.query());
    BoundQuery bare = new BoundQuery(environment, functions, found, binder.sources(), outputs);
    SourceLookup lookup = new SourceLookup(bare.outputs(), functions);
    return bare.withSources(index -> {
      Source source = bare.sources().get(index);
      WarehouseTable table = found.get(source.name());
      return table == null ? source : preview.withSamples(lookup.read(index, table));
    });
  }

  /** A source without partitions. Its table goes into {@code found}. */
  private Source bareSource(TableReference table, Map<TableName, WarehouseTable> found) {
    TableName name = tables.resolve(table);
    if (given != null && table.table().equals(GivenRows.TABLE)) {
      return new Source(name, given.columns(), List.of(), List.of(), true);
    }
    return found.computeIfAbsent(name, free -> tables.settled(table)).source(List.of());
  }

  /** A read has no staging folder to send its settings through, so they go into the job graph. */
  private QueryPlan withoutSiteSecrets(QueryPlan plan) {
    Environment all = plan.environment();
    Settings kept =
        settings
            .own()
            .over(DistributedCache.publicPart(settings.site()).values())
            .with(Setting.TIME_ZONE, all.settings().timeZone().getId());
    return plan.withEnvironment(all.withSettings(kept));
  }
}

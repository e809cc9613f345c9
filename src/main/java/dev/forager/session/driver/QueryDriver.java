package dev.forager.session.driver;

import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.session.report.ResultPrinter;
import dev.forager.session.state.SessionFunctions;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.JobStatement;
import dev.forager.sql.query.Query;
import dev.forager.sql.stage.PlanText;
import dev.forager.table.LoadIds;
import dev.forager.task.DistributedCache;
import dev.forager.task.QueryPlan;
import java.util.List;
import java.util.Set;

/**
 * Runs the statements that hold a query. Each is bound, optimized and planned the same way, and
 * differs only in where its rows go: to the screen, a preview, tables or the caller's pipeline.
 */
public final class QueryDriver {
  /** Rows as objects are many times the size and the work of their text, so tasks are small. */
  private static final int READ_TASKS = 4096;

  private final SessionSettings settings;
  private final SessionTables tables;
  private final QueryBinder binder;
  private final Preview preview;
  private final Fetch fetch;
  private final Loader loader;

  public QueryDriver(
      SessionSettings settings,
      SessionTables tables,
      SessionFunctions userFunctions,
      Preview preview,
      Fetch fetch,
      Loader loader) {
    this.settings = settings;
    this.tables = tables;
    this.binder = new QueryBinder(settings, tables, userFunctions, preview);
    this.preview = preview;
    this.fetch = fetch;
    this.loader = loader;
  }

  public void offer(GivenRows rows) {
    binder.offer(rows);
  }

  public void run(JobStatement.Selection step, String loadId) {
    if (step.targets().isEmpty()) {
      binder.bind(
          step,
          query -> {
            fetch.print(query.optimized());
            return true;
          });
    } else if (tables.isPreview()) {
      binder.bind(
          step,
          query -> {
            List<PlannedInsert> inserts = inserts(step, query, loadId);
            inserts.forEach(
                insert -> insert.export().ifPresent(folder -> folder.check(query.sources())));
            preview.run(query, inserts);
            return true;
          });
    } else {
      loader.untilSettled(
          step.targets().stream().map(tables::resolve).toList(),
          loadId,
          () -> binder.bind(step, query -> loader.tryOnce(query, inserts(step, query, loadId))));
    }
  }

  /** Runs a {@code SELECT} whose rows the user does not see. */
  public void select(JobStatement.Selection step, ResultPrinter taker) {
    binder.bind(
        step,
        query -> {
          fetch.run(query.optimized(), taker);
          return true;
        });
  }

  /** How a statement would run on so many workers. It lists the input, and reads none. */
  public String explain(JobStatement.Selection step, int parallelism) {
    return binder.bind(
        step,
        bound -> {
          List<PlannedInsert> inserts = inserts(step, bound, LoadIds.next());
          BoundQuery query = (inserts.isEmpty() ? bound : bound.feeding(inserts)).optimized();
          PlannedQuery plan =
              query.plan(
                  settings.configuration(),
                  parallelism,
                  inserts.isEmpty()
                      ? BoundQuery.Delivery.IN_ONE_STREAM
                      : BoundQuery.Delivery.BY_TASK);
          List<String> outputs =
              inserts.isEmpty()
                  ? List.of("Print")
                  : inserts.stream().map(insert -> "Write " + insert.target().name()).toList();
          return PlanText.of(
              plan.query().stages(), query.sources(), outputs, stage -> plan.tasksOf(stage).size());
        });
  }

  /** The columns of a query, which is checked and not run. */
  public List<Column> columnsOf(Query query, Set<String> calls) {
    return binder.bind(query, calls, bound -> bound.optimized().outputs().get(0).columns());
  }

  /** Plans a {@code SELECT} for the caller's own pipeline to run. */
  public PlannedQuery planRead(JobStatement.Selection step) {
    return binder.bind(
        step,
        bound -> {
          BoundQuery query = bound.optimized();
          PlannedQuery plan =
              query.plan(settings.configuration(), READ_TASKS, BoundQuery.Delivery.BY_TASK);
          return new PlannedQuery(
              withoutSiteSecrets(plan.query()), plan.tasks(), plan.unfinished());
        });
  }

  private List<PlannedInsert> inserts(
      JobStatement.Selection step, BoundQuery query, String loadId) {
    return PlannedInsert.of(step, query, loadId, tables, binder.givenMode());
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

package dev.forager.session;

import com.google.common.base.Stopwatch;
import dev.forager.beam.LoadRunner;
import dev.forager.catalog.Tables;
import dev.forager.error.Failures;
import dev.forager.error.ForagerException;
import dev.forager.exec.udf.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.Target;
import dev.forager.source.ScanPlan;
import dev.forager.task.DistributedCache;
import dev.forager.task.InsertResult;
import dev.forager.task.InsertResult.Status;
import dev.forager.task.Outcome;
import dev.forager.task.QueryPlan;
import dev.forager.task.UserCode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Table;

/** Runs the statements that hold a query: it binds them, then prints, previews or loads. */
final class Selections {
  /** Each round of a race has a winner, so this many rivals at once all land. */
  private static final int TRIES = 8;

  /** Rows as objects are many times the size and the work of their text, so tasks are small. */
  private static final int READ_TASKS = 4096;

  private final Context context;
  private final Fetch fetch;
  private final Loader loader;
  private final Preview preview;

  @FunctionalInterface
  private interface Use<T> {
    T of(BoundQuery query, Functions functions) throws IOException;
  }

  Selections(Context context, LoadRunner runner, Preview preview, OutputStream out) {
    this.context = context;
    this.fetch = new Fetch(context, out);
    this.loader = new Loader(context, runner);
    this.preview = preview;
  }

  void run(JobStatement.Selection step, String loadId) {
    if (step.targets().isEmpty()) {
      bind(
          step,
          (query, functions) -> {
            fetch.run(query.finished(query.outputs(), query.sources(), functions));
            return true;
          });
    } else if (context.options().preview()) {
      Use<PreviewResult> sampling =
          (query, functions) ->
              preview.run(
                  query, PlannedInsert.of(step, query, loadId, context, functions), functions);
      context.listener().previewed(bind(step, sampling));
    } else {
      load(step, loadId);
    }
  }

  private void load(JobStatement.Selection step, String loadId) {
    Stopwatch clock = Stopwatch.createStarted();
    Use<Outcome> loading =
        (query, functions) -> {
          List<PlannedInsert> inserts = PlannedInsert.of(step, query, loadId, context, functions);
          if (inserts.stream().anyMatch(each -> each.target().mode() == Target.Mode.OVERWRITE)) {
            query.sources().forEach(this::noteMissingPartitions);
          }
          return loader.run(query, inserts, functions);
        };
    Outcome outcome;
    try {
      int tries = 0;
      do {
        outcome = bind(step, loading);
      } while (++tries < TRIES
          && outcome.inserts().stream().anyMatch(insert -> insert.status() == Status.OVERTAKEN));
    } catch (RuntimeException e) {
      List<InsertResult> failed =
          step.targets().stream()
              .map(context::resolve)
              .map(
                  name -> InsertResult.uncounted(name, loadId, Status.FAILED, Failures.describe(e)))
              .toList();
      context.listener().loaded(Outcome.of(failed), clock.elapsed());
      throw e;
    }
    context.listener().loaded(outcome, clock.elapsed());
    if (outcome.firstError().isPresent()) {
      throw new ForagerException(outcome.firstError().get());
    }
    if (!outcome.held().isEmpty()) {
      throw new HeldBackException(outcome.held());
    }
  }

  private void noteMissingPartitions(Source source) {
    if (!source.partitionKeys().isEmpty() && source.parts().isEmpty() && !source.filteredOut()) {
      context
          .listener()
          .note(source.name() + " has none of the partitions that the query asks for.");
    }
  }

  private <T> T bind(JobStatement.Selection step, Use<T> use) {
    Environment environment = context.environment(step.calls());
    return UserCode.with(
        environment.jars(),
        () -> {
          try (Functions functions = Functions.open(environment, context.configuration())) {
            return use.of(bound(step, environment, functions), functions);
          }
        });
  }

  private BoundQuery bound(
      JobStatement.Selection step, Environment environment, Functions functions) {
    Map<TableName, Table> tables = new HashMap<>();
    BoundQuery bare =
        BoundQuery.of(step.query(), environment, name -> bareSource(name, tables), functions);
    SourceLookup lookup = new SourceLookup(context.catalog(), bare.outputs(), functions);
    return bare.withSources(
        index -> {
          Source source = bare.sources().get(index);
          Table table = tables.get(source.name());
          return table == null ? source : preview.withSamples(lookup.read(index, table));
        });
  }

  PlannedRead planRead(JobStatement.Selection step) {
    return bind(
        step,
        (bound, functions) -> {
          BoundQuery query = bound.finished(bound.outputs(), bound.sources(), functions);
          ScanPlan scan =
              query.scan(context.configuration(), query.needsOneTask() ? 1 : READ_TASKS);
          ScanNotes.ofUnfinished(scan.unfinished()).forEach(context.listener()::note);
          return new PlannedRead(withoutSiteSecrets(query.reading(scan)), scan.tasks());
        });
  }

  /** A read has no staging folder to send its settings through, so they go into the job graph. */
  private QueryPlan withoutSiteSecrets(QueryPlan plan) {
    Environment all = plan.environment();
    Settings kept =
        context
            .ownSettings()
            .over(DistributedCache.publicPart(context.options().site()).values())
            .with(Setting.TIME_ZONE, all.settings().timeZone().getId());
    return plan.withEnvironment(all.withSettings(kept));
  }

  /** A source without partitions. The catalog's record of it goes into {@code tables}. */
  private Source bareSource(TableReference table, Map<TableName, Table> tables) {
    Optional<GivenRows> given =
        context.given().filter(rows -> table.table().equals(GivenRows.TABLE));
    if (given.isPresent()) {
      return new Source(context.resolve(table), given.get().columns(), List.of(), List.of(), true);
    }
    Table settled = tables.computeIfAbsent(context.resolve(table), name -> context.settled(table));
    return Tables.source(context.catalog(), settled, List.of());
  }
}

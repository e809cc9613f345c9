package dev.forager.session;

import com.google.common.base.Stopwatch;
import dev.forager.beam.LoadRunner;
import dev.forager.catalog.Tables;
import dev.forager.error.Failures;
import dev.forager.error.ForagerException;
import dev.forager.exec.udf.Functions;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.sink.TableWriter;
import dev.forager.source.ScanPlan;
import dev.forager.storage.PartitionNames;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.RejectsTable;
import dev.forager.table.hive.Replaced;
import dev.forager.table.hive.Staging;
import dev.forager.task.Insert;
import dev.forager.task.InsertResult;
import dev.forager.task.InsertResult.Status;
import dev.forager.task.Load;
import dev.forager.task.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Table;

/** The driver's side of a load: it stages, plans, launches, and learns the outcome. */
final class Loader {
  private final Context context;
  private final LoadRunner runner;
  private final Increments increments;

  Loader(Context context, LoadRunner runner) {
    this.context = context;
    this.runner = runner;
    this.increments = new Increments(context);
  }

  /** A failure in the commit step is part of the outcome. One before it is thrown. */
  Outcome run(BoundQuery query, List<PlannedInsert> planned, Functions functions) {
    List<InsertResult> results = new ArrayList<>();
    List<PlannedInsert> open = new ArrayList<>();
    for (PlannedInsert insert : planned) {
      Optional<InsertResult> done = committed(insert, Status.ALREADY_COMMITTED);
      if (done.isPresent()) {
        registerIfTemporary(insert.target(), done.get().partitions());
        results.add(done.get());
      } else if (insert.isNeedless(context)) {
        context.listener().note("Nothing to load into " + insert.target().name() + ": it exists.");
      } else {
        TableWriter.check(insert.target(), context.settings());
        open.add(insert);
      }
    }
    Outcome outcome = Outcome.of(results);
    for (List<PlannedInsert> group : increments.groups(query, open, runner.isDetached())) {
      Optional<String> stop = outcome.firstError();
      outcome =
          outcome.plus(
              stop.isPresent()
                  ? failed(group, stop.get())
                  : confirmed(query, group, functions, outcome.inserts().isEmpty()));
    }
    context
        .unloadedLines()
        .note(outcome, query.sources().stream().map(source -> source.name().toString()).toList());
    return outcome;
  }

  /**
   * A job may fail after its commit, and a user who took that for a failed load would add its rows
   * again. So the journal has the last word, once the staging is closed and no commit can follow.
   */
  private Outcome confirmed(
      BoundQuery query, List<PlannedInsert> planned, Functions functions, boolean mayThrow) {
    Outcome told;
    RuntimeException thrown = null;
    try {
      told = load(query, planned, functions);
    } catch (RuntimeException e) {
      thrown = e;
      told = failed(planned, Failures.describe(e));
    }
    List<InsertResult> results = new ArrayList<>();
    for (int i = 0; i < planned.size(); i++) {
      results.add(confirmed(planned.get(i), told.inserts().get(i)));
    }
    if (thrown != null && mayThrow && results.equals(told.inserts())) {
      throw thrown;
    }
    List<String> notes = new ArrayList<>(told.notes());
    if (results.stream().allMatch(result -> result.error() == null)) {
      told.firstError()
          .ifPresent(error -> notes.add("The load is complete, in spite of this: " + error));
    }
    return new Outcome(
        results,
        notes,
        told.unfinished(),
        told.held(),
        told.sourcesNotExhausted(),
        told.hasRejects());
  }

  private InsertResult confirmed(PlannedInsert insert, InsertResult told) {
    if (told.status() != Status.FAILED || insert.target().temporary()) {
      return told;
    }
    try {
      return committed(insert, Status.COMMITTED).orElse(told);
    } catch (ForagerException e) {
      return new InsertResult(
          told.table(),
          told.loadId(),
          Status.FAILED,
          told.lines(),
          0,
          told.unwritable(),
          List.of(),
          Replaced.NOTHING,
          e.getMessage());
    }
  }

  private static Outcome failed(List<PlannedInsert> planned, String reason) {
    List<InsertResult> results =
        planned.stream()
            .map(i -> InsertResult.uncounted(i.target().name(), i.loadId(), Status.FAILED, reason))
            .toList();
    return Outcome.of(results);
  }

  private Outcome load(BoundQuery bound, List<PlannedInsert> planned, Functions functions) {
    List<Staging> stagings = new ArrayList<>();
    try {
      List<Insert> inserts = new ArrayList<>();
      for (PlannedInsert insert : planned) {
        inserts.add(stage(insert, stagings));
      }
      BoundQuery query =
          bound.finished(
              planned.stream().map(PlannedInsert::rows).toList(),
              bound.withSources(index -> refreshed(bound, index, planned, functions)).sources(),
              functions);
      Increments.Input reading = increments.plan(bound, query, planned, functions, runner);
      if (reading.bookmark() != null && reading.bookmark().increment().holdsBack()) {
        // Under the run's id, a retry would take the load for done, or replace its rejects.
        inserts.replaceAll(insert -> insert.withLoadId(Commits.newLoadId()));
      }
      Load load =
          new Load(
              query.reading(reading.scan()),
              inserts,
              context.options().catalog(),
              reading.scan().unfinished(),
              reading.bookmark());
      if (runner.isDetached()) {
        runner.run(load, reading.scan().tasks(), progress -> {});
        stagings.forEach(Staging::leave);
        stagings.clear();
        return launched(load);
      }
      Outcome outcome = launch(load, reading.scan());
      for (int i = 0; i < planned.size(); i++) {
        registerIfTemporary(planned.get(i).target(), outcome.inserts().get(i).partitions());
        if (outcome.inserts().get(i).status() == Status.COMMITTED && !outcome.hasRejects()) {
          withdrawStaleRejects(inserts.get(i).rejects());
        }
      }
      return outcome;
    } finally {
      stagings.forEach(Staging::close);
    }
  }

  private Insert stage(PlannedInsert insert, List<Staging> stagings) {
    Target target = insert.target();
    Table newTable = insert.newTable();
    if (newTable != null && target.temporary()) {
      context.catalog().createTable(newTable);
      newTable = null;
    }
    RejectsTable rejects = RejectsTable.of(context.catalog(), target, insert.loadId());
    Staging staging = context.commits().stage(target, insert.loadId());
    stagings.add(staging);
    if (!runner.isInProcess() || runner.isDetached()) {
      staging.mayOutliveDriver();
    }
    return new Insert(insert.loadId(), target, staging.folder(), rejects, newTable);
  }

  /**
   * The commit notices rivals only from the staging on, so a target is read as it is after that.
   */
  private Source refreshed(
      BoundQuery query, int index, List<PlannedInsert> planned, Functions functions) {
    Source source = query.sources().get(index);
    TableName name = source.name();
    return planned.stream().anyMatch(insert -> insert.target().name().equals(name))
        ? new SourceLookup(context.catalog(), query.outputs(), functions)
            .read(index, Tables.require(context.catalog(), name))
        : source;
  }

  private static Outcome launched(Load load) {
    List<InsertResult> results =
        load.inserts().stream()
            .map(i -> InsertResult.uncounted(i.target().name(), i.loadId(), Status.LAUNCHED, null))
            .toList();
    return new Outcome(results, List.of(), load.unfinished(), List.of(), List.of(), false);
  }

  private Outcome launch(Load load, ScanPlan scan) {
    Stopwatch clock = Stopwatch.createStarted();
    try {
      runner.run(
          load,
          scan.tasks(),
          progress -> {
            context.stopIfAsked();
            context.listener().progress(progress, scan.bytes(), clock.elapsed());
          });
    } catch (RuntimeException e) {
      return Outcome.fetch(load, context.configuration()).orElseThrow(() -> e);
    }
    return Outcome.fetch(load, context.configuration())
        .orElseThrow(
            () ->
                new ForagerException(
                    "Cannot tell how the load ended: its job left no outcome in %s. Its workers must see the same files as this process."
                        .formatted(load.home())));
  }

  private Optional<InsertResult> committed(PlannedInsert insert, Status status) {
    return context
        .commits()
        .committed(insert.target(), insert.loadId())
        .map(committed -> InsertResult.of(insert.target().name(), status, committed));
  }

  /** A try that failed or was overtaken may have kept lines that the one that landed never read. */
  private void withdrawStaleRejects(RejectsTable rejects) {
    try {
      context.commits().withdrawRejects(rejects);
    } catch (ForagerException e) {
      context.listener().note("An earlier try's rejects may remain. " + e.getMessage());
    }
  }

  /** The commit step cannot reach this session's catalog. */
  private void registerIfTemporary(Target target, List<String> partitions) {
    if (target.temporary() && !target.partitionKeys().isEmpty()) {
      Table table = Tables.require(context.catalog(), target.name());
      List<String> known = context.catalog().partitionNames(target.name());
      context
          .catalog()
          .addPartitions(
              target.name(),
              partitions.stream()
                  .filter(name -> !known.contains(name))
                  .map(name -> Tables.newPartition(table, PartitionNames.values(name)))
                  .toList());
    }
  }
}

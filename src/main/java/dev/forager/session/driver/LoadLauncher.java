package dev.forager.session.driver;

import com.google.common.base.Stopwatch;
import dev.forager.beam.LoadRunner;
import dev.forager.error.ForagerException;
import dev.forager.plan.Source;
import dev.forager.plan.Target;
import dev.forager.session.report.SessionListener;
import dev.forager.session.state.Cancellation;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.optimizer.Relations;
import dev.forager.table.LoadIds;
import dev.forager.table.Staging;
import dev.forager.table.hive.RejectsTable;
import dev.forager.task.Insert;
import dev.forager.task.InsertResult;
import dev.forager.task.InsertResult.Status;
import dev.forager.task.Load;
import dev.forager.task.Outcome;
import java.util.ArrayList;
import java.util.List;

/** Runs one job of a load: it stages, plans, launches, and fetches what the job says of itself. */
public final class LoadLauncher {
  private final SessionSettings settings;
  private final SessionTables tables;
  private final LoadRunner runner;
  private final SessionListener listener;
  private final Cancellation cancellation;
  private final Increments increments;

  public LoadLauncher(
      SessionSettings settings,
      SessionTables tables,
      LoadRunner runner,
      SessionListener listener,
      Cancellation cancellation) {
    this.settings = settings;
    this.tables = tables;
    this.runner = runner;
    this.listener = listener;
    this.cancellation = cancellation;
    this.increments = new Increments(settings, tables);
  }

  /** The inserts that can share a job. */
  List<List<PlannedInsert>> groups(BoundQuery query, List<PlannedInsert> inserts) {
    return increments.groups(query, inserts, runner.isDetached());
  }

  Outcome run(BoundQuery bound, List<PlannedInsert> planned) {
    List<Staging> stagings = new ArrayList<>();
    try {
      List<Insert> inserts = new ArrayList<>();
      for (PlannedInsert insert : planned) {
        inserts.add(stage(insert, stagings));
      }
      BoundQuery query =
          bound.withSources(index -> refreshed(bound, index, planned)).feeding(planned).optimized();
      Increments.Input input = increments.plan(bound, query, planned, runner);
      if (input.bookmark() != null && input.bookmark().increment().holdsBack()) {
        // Under the run's id, a retry would take the load for done, or replace its rejects.
        inserts.replaceAll(insert -> insert.withLoadId(LoadIds.next()));
      }
      Increments.roles(query, input).ifPresent(listener::note);
      PlannedQuery plan = input.plan();
      Load load =
          new Load(
              plan.query(),
              inserts,
              tables.address(),
              plan.unfinished(),
              input.bookmark(),
              inserts.get(0).staging());
      if (runner.isDetached()) {
        runner.run(load, plan.tasks(), progress -> {});
        stagings.forEach(Staging::leave);
        stagings.clear();
        return launched(load);
      }
      Outcome outcome = launch(load, plan);
      for (int i = 0; i < planned.size(); i++) {
        planned.get(i).table().adopt(outcome.inserts().get(i).partitions());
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
    if (insert.createsTable() && target.temporary()) {
      // The commit step cannot reach this session's catalog.
      insert.table().create();
    }
    RejectsTable rejects = RejectsTable.of(tables.catalog(), target, insert.loadId());
    Staging staging = insert.table().stage(target, insert.loadId());
    stagings.add(staging);
    if (!runner.isInProcess() || runner.isDetached()) {
      staging.mayOutliveDriver();
    }
    return new Insert(
        insert.loadId(),
        insert.table().handle(),
        insert.createsTable() && !target.temporary(),
        target,
        Relations.isSorted(insert.rows()),
        staging.folder(),
        rejects);
  }

  /**
   * The commit notices rivals only from the staging on, so a target is read as it is after that.
   */
  private Source refreshed(BoundQuery query, int index, List<PlannedInsert> planned) {
    Source source = query.sources().get(index);
    return planned.stream().anyMatch(insert -> insert.target().name().equals(source.name()))
        ? new SourceLookup(query.outputs(), query.functions())
            .read(index, tables.require(source.name()))
        : source;
  }

  private static Outcome launched(Load load) {
    List<InsertResult> results =
        load.inserts().stream()
            .map(i -> InsertResult.uncounted(i.target().name(), i.loadId(), Status.LAUNCHED, null))
            .toList();
    return new Outcome(results, List.of(), load.unfinished(), List.of(), List.of(), false);
  }

  private Outcome launch(Load load, PlannedQuery plan) {
    long bytes = plan.bytes();
    Stopwatch clock = Stopwatch.createStarted();
    try {
      runner.run(
          load,
          plan.tasks(),
          progress -> {
            cancellation.stopIfRequested();
            listener.progress(progress, bytes, clock.elapsed());
          });
    } catch (RuntimeException e) {
      return Outcome.fetch(load, settings.configuration()).orElseThrow(() -> e);
    }
    return Outcome.fetch(load, settings.configuration())
        .orElseThrow(() ->
            new ForagerException(
                "Cannot tell how the load ended: its job left no outcome in %s. Its workers must see the same files as this process."
                    .formatted(load.home())));
  }

  /** A try that failed or was overtaken may have kept lines that the one that landed never read. */
  private void withdrawStaleRejects(RejectsTable rejects) {
    try {
      tables.rejects().withdraw(rejects);
    } catch (ForagerException e) {
      listener.note("An earlier try's rejects may remain. " + e.getMessage());
    }
  }
}

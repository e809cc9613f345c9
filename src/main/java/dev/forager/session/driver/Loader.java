package dev.forager.session.driver;

import com.google.common.base.Stopwatch;
import dev.forager.error.Failures;
import dev.forager.error.ForagerException;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.session.report.SessionListener;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.sink.TableWriter;
import dev.forager.table.Committed;
import dev.forager.task.InsertResult;
import dev.forager.task.InsertResult.Status;
import dev.forager.task.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Sees a load through: it leaves out what is done, launches the rest, and tells how it ended. */
public final class Loader {
  /** Each round of a race has a winner, so this many rivals at once all land. */
  private static final int TRIES = 8;

  private final SessionSettings settings;
  private final SessionTables tables;
  private final LoadLauncher launcher;
  private final UnloadedLines unloadedLines;
  private final SessionListener listener;

  public Loader(
      SessionSettings settings,
      SessionTables tables,
      LoadLauncher launcher,
      UnloadedLines unloadedLines,
      SessionListener listener) {
    this.settings = settings;
    this.tables = tables;
    this.launcher = launcher;
    this.unloadedLines = unloadedLines;
    this.listener = listener;
  }

  /**
   * Tries a load again while rivals overtake it, reports the last try, and throws if that failed.
   */
  void untilSettled(List<TableName> targets, String loadId, Supplier<Outcome> oneTry) {
    Stopwatch clock = Stopwatch.createStarted();
    Outcome outcome;
    try {
      int tries = 0;
      do {
        outcome = oneTry.get();
      } while (++tries < TRIES
          && outcome.inserts().stream().anyMatch(insert -> insert.status() == Status.OVERTAKEN));
    } catch (RuntimeException e) {
      List<InsertResult> failed =
          targets.stream()
              .map(
                  name -> InsertResult.uncounted(name, loadId, Status.FAILED, Failures.describe(e)))
              .toList();
      listener.loaded(Outcome.of(failed), clock.elapsed());
      throw e;
    }
    listener.loaded(outcome, clock.elapsed());
    if (outcome.firstError().isPresent()) {
      throw new ForagerException(outcome.firstError().get());
    }
    if (!outcome.held().isEmpty()) {
      throw new HeldBackException(outcome.held());
    }
  }

  /** A failure in the commit step is part of the outcome. One before any commit is thrown. */
  Outcome tryOnce(BoundQuery query, List<PlannedInsert> planned) {
    if (planned.stream().anyMatch(each -> each.target().mode() == Target.Mode.OVERWRITE)) {
      query.sources().forEach(this::noteMissingPartitions);
    }
    List<InsertResult> done = new ArrayList<>();
    List<PlannedInsert> open = new ArrayList<>();
    for (PlannedInsert insert : planned) {
      Optional<Committed> receipt = insert.table().receipt(insert.loadId());
      if (receipt.isPresent()) {
        insert.table().adopt(receipt.get().partitions());
        done.add(InsertResult.of(insert.target().name(), Status.ALREADY_COMMITTED, receipt.get()));
      } else if (insert.isNeedless(tables)) {
        listener.note("Nothing to load into " + insert.target().name() + ": it exists.");
      } else {
        TableWriter.check(insert.target(), settings.all());
        insert.export().ifPresent(folder -> folder.check(query.sources()));
        open.add(insert);
      }
    }
    Outcome outcome = Outcome.of(done);
    try {
      for (List<PlannedInsert> group : launcher.groups(query, open)) {
        outcome = outcome.plus(after(outcome, query, group));
      }
    } finally {
      // The first insert has the statement's id.
      open.forEach(
          insert -> insert.export().ifPresent(folder -> folder.release(planned.get(0).loadId())));
    }
    unloadedLines.note(
        outcome, query.sources().stream().map(source -> source.name().toString()).toList());
    return outcome;
  }

  /** Loads one group of inserts, unless an earlier one has failed. */
  private Outcome after(Outcome earlier, BoundQuery query, List<PlannedInsert> group) {
    Optional<String> stop = earlier.firstError();
    if (stop.isPresent()) {
      return failed(group, stop.get());
    }
    Outcome told;
    try {
      told = fetched(group, launcher.run(query, group));
    } catch (RuntimeException e) {
      Confirmation confirmation = Confirmation.of(group, failed(group, Failures.describe(e)));
      if (earlier.inserts().isEmpty() && confirmation.allFailed()) {
        throw e;
      }
      return confirmation.outcome();
    }
    return Confirmation.of(group, told).outcome();
  }

  /** The outcome once the {@code LOCAL} directories have got their files from a cluster. */
  private Outcome fetched(List<PlannedInsert> group, Outcome told) {
    List<InsertResult> results = new ArrayList<>();
    for (InsertResult result : told.inserts()) {
      results.add(
          group
              .get(results.size())
              .export()
              .filter(folder -> result.status() == Status.COMMITTED)
              .flatMap(folder -> folder.fetch(settings.all()))
              .map(result::after)
              .orElse(result));
    }
    return told.withInserts(results);
  }

  private static Outcome failed(List<PlannedInsert> inserts, String reason) {
    return Outcome.of(
        inserts.stream()
            .map(insert ->
                InsertResult.uncounted(
                    insert.target().name(), insert.loadId(), Status.FAILED, reason))
            .toList());
  }

  private void noteMissingPartitions(Source source) {
    if (source.missesItsPartitions()) {
      listener.note(source.name() + " has none of the partitions that the query asks for.");
    }
  }
}

package dev.forager.task;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Catalogs;
import dev.forager.error.ForagerException;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.StagedFile;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanSummary;
import dev.forager.source.incremental.Increment;
import dev.forager.source.incremental.ledger.HeldFile;
import dev.forager.sql.optimizer.Relations;
import dev.forager.storage.Storage;
import dev.forager.table.hive.Checkpoint;
import dev.forager.table.hive.CommitRequest;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.Committed;
import dev.forager.table.hive.ConflictException;
import dev.forager.table.hive.Replaced;
import dev.forager.task.InsertResult.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** The commit step: it judges the counts, and publishes the rejects and then the rows. */
public final class Publisher {
  private static final String REPLAN =
      "Cannot commit: the load found a file to hold back or to release. Run it again.";

  private final Load load;
  private final Staged staged;
  private final ScanSummary summary;
  private final Configuration configuration;

  private Publisher(Load load, Staged staged) {
    this.load = load;
    this.staged = staged;
    this.summary = ScanSummary.of(load.query().sources(), staged.scans(), load.settings());
    this.configuration = Storage.configuration(load.settings());
  }

  /**
   * Commits all that the load has staged, and leaves the {@link Outcome}. If that is a failure it
   * also throws, so that the runner's job fails too.
   */
  public static void publish(Load load, Staged staged) {
    Outcome outcome = UserCode.with(load, whole -> new Publisher(whole, staged).run());
    Optional<String> error = outcome.firstError();
    if (error.isPresent()) {
      throw new ForagerException(error.get());
    }
    if (load.bookmark() != null && load.bookmark().detached() && !outcome.held().isEmpty()) {
      throw new ForagerException(
          HeldFile.summary(outcome.held()) + " " + outcome.held().get(0).reason());
    }
  }

  private Outcome run() {
    Bookmark bookmark = load.bookmark();
    Outcome outcome;
    try (Catalog catalog = Catalogs.open(load.catalog(), load.settings())) {
      Commits commits = new Commits(catalog, configuration);
      outcome = bookmark == null ? publishAll(commits) : publishIncrement(commits, bookmark);
    }
    outcome.leave(load, configuration);
    return outcome;
  }

  private Outcome publishAll(Commits commits) {
    List<InsertResult> results =
        inOrder(
            summary.refusal().or(() -> UnwritableLimit.refusal(load, staged, summary.counts())),
            number -> commit(commits, number, List.of()),
            number -> keepRejects(commits, number));
    return new Outcome(
        results, summary.notes(), load.unfinished(), List.of(), List.of(), staged.hasRejects());
  }

  /** A failure keeps no rejects: the lines stay unread, and each run would store them again. */
  private Outcome publishIncrement(Commits commits, Bookmark bookmark) {
    Increment increment = bookmark.increment();
    Optional<String> corrected = increment.correctedLedger(staged.scans());
    Optional<String> refusal = summary.lookupRefusal();
    if (corrected.isPresent() && load.inserts().get(0).newTable() != null) {
      // There is no table to hold the ledger, and it must not be made without the rows.
      refusal =
          increment.firstFault(staged.scans()).or(summary::refusal).or(() -> Optional.of(REPLAN));
    } else if (corrected.isPresent() && refusal.isEmpty()) {
      return Outcome.of(
          inOrder(
              Optional.empty(),
              number -> correct(commits, number, bookmark.checkpoints(number, corrected.get())),
              number -> {}));
    }
    List<InsertResult> results =
        inOrder(
            refusal.or(() -> UnwritableLimit.refusal(load, staged, LineCounts.NONE)),
            number ->
                commit(
                    commits,
                    number,
                    bookmark.checkpoints(number, increment.ledgerAfter(staged.scans()))),
            number -> {});
    if (results.stream().anyMatch(result -> result.error() != null)) {
      return new Outcome(results, summary.notes(), load.unfinished(), List.of(), List.of(), false);
    }
    return new Outcome(
        results,
        Stream.concat(summary.notes().stream(), increment.notes(staged.scans()).stream()).toList(),
        load.unfinished(),
        increment.held(staged.scans()),
        increment.sourcesNotExhausted(staged.scans(), !load.unfinished().isEmpty()),
        staged.hasRejects());
  }

  /** Commits each insert, until one fails. From there on, or after a refusal, it only passes. */
  private List<InsertResult> inOrder(
      Optional<String> refusal, IntFunction<InsertResult> commit, IntConsumer pass) {
    List<InsertResult> results = new ArrayList<>();
    Optional<String> stop = refusal;
    for (int number = 0; number < load.inserts().size(); number++) {
      InsertResult result;
      try {
        if (stop.isPresent()) {
          pass.accept(number);
          result = failed(number, Status.FAILED, stop.get());
        } else {
          result = commit.apply(number);
        }
      } catch (ConflictException e) {
        result = failed(number, Status.OVERTAKEN, String.valueOf(e.getMessage()));
        stop = Optional.ofNullable(result.error());
      } catch (ForagerException e) {
        result = failed(number, Status.FAILED, String.valueOf(e.getMessage()));
        stop = Optional.ofNullable(result.error());
      }
      results.add(result);
    }
    return results;
  }

  private InsertResult commit(Commits commits, int number, List<Checkpoint> checkpoints) {
    Insert insert = load.inserts().get(number);
    keepRejects(commits, number);
    Committed committed = commits.commit(request(number, checkpoints));
    return InsertResult.of(insert.target().name(), Status.COMMITTED, committed);
  }

  private void keepRejects(Commits commits, int number) {
    commits.commitRejects(
        load.inserts().get(number).rejects(),
        staged.files(number, Staged.Kind.REJECTS),
        staged.rejectSources());
  }

  /** Stores the ledger alone, under an id of its own, so that the load's id stays free. */
  private InsertResult correct(Commits commits, int number, List<Checkpoint> checkpoints) {
    Insert insert = load.inserts().get(number);
    commits.commit(
        new CommitRequest(
            Commits.newLoadId(),
            insert.target(),
            insert.staging(),
            List.of(),
            load.settings(),
            false,
            List.of(),
            Set.of(),
            Json.write(new InsertResult.Counts(0, 0, 0, 0, 0)),
            checkpoints,
            null));
    return failed(number, Status.OVERTAKEN, REPLAN);
  }

  private CommitRequest request(int number, List<Checkpoint> checkpoints) {
    Insert insert = load.inserts().get(number);
    List<StagedFile> files = staged.files(number, Staged.Kind.ROWS);
    Staged.Rows rows = staged.rows(number);
    if (files.stream().mapToLong(StagedFile::rows).sum() != rows.written()) {
      throw new ForagerException(
          "Cannot commit: tasks that ran twice gave different rows each time. Run the load again.");
    }
    LineCounts lines = summary.counts();
    InsertResult.Counts counts =
        new InsertResult.Counts(
            lines.skipped(), lines.rejected(), lines.parsed(), rows.written(), rows.unwritable());
    return new CommitRequest(
        insert.loadId(),
        insert.target(),
        insert.staging(),
        files,
        load.settings(),
        rows.written() == 0 && isSourceEmpty(load.query().outputs().get(number)),
        load.query().sources(),
        Relations.lookupSources(load.query().outputs()),
        Json.write(counts),
        checkpoints,
        insert.newTable());
  }

  /** A file of blank lines or of a header alone holds nothing either, and lookups do not count. */
  private boolean isSourceEmpty(Relation output) {
    Set<Integer> lookups = Relations.lookupSources(List.of(output));
    List<Source> sources = load.query().sources();
    return IntStream.range(0, sources.size())
            .anyMatch(i -> !lookups.contains(i) && !sources.get(i).filteredOut())
        && staged.scans().stream()
            .filter(scan -> !lookups.contains(scan.source()))
            .map(ScanResult::counts)
            .allMatch(counts -> counts.lines() == counts.skipped());
  }

  private InsertResult failed(int number, Status status, String reason) {
    Insert insert = load.inserts().get(number);
    return new InsertResult(
        insert.target().name(),
        insert.loadId(),
        status,
        summary.counts(),
        0,
        staged.rows(number).unwritable(),
        List.of(),
        Replaced.NOTHING,
        reason);
  }
}

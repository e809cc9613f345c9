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
import dev.forager.storage.RecordJson;
import dev.forager.storage.Storage;
import dev.forager.table.Checkpoint;
import dev.forager.table.CommitOutcome;
import dev.forager.table.CommitRequest;
import dev.forager.table.Committed;
import dev.forager.table.LoadIds;
import dev.forager.table.WarehouseTable;
import dev.forager.table.WarehouseTables;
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
  private final Catalog catalog;
  private final Configuration configuration;

  private Publisher(Load load, Staged staged, Catalog catalog, Configuration configuration) {
    this.load = load;
    this.staged = staged;
    this.summary = ScanSummary.of(load.query().sources(), staged.scans(), load.settings());
    this.catalog = catalog;
    this.configuration = configuration;
  }

  /**
   * Commits all that the load has staged, and leaves the {@link Outcome}. If that is a failure it
   * also throws, so that the runner's job fails too.
   */
  public static void publish(Load load, Staged staged) {
    Outcome outcome = UserCode.with(load, whole -> run(whole, staged));
    Optional<String> error = outcome.firstError();
    if (error.isPresent()) {
      throw new ForagerException(error.get());
    }
    if (load.bookmark() != null && load.bookmark().detached() && !outcome.held().isEmpty()) {
      throw new ForagerException(
          HeldFile.summary(outcome.held()) + " " + outcome.held().get(0).reason());
    }
  }

  private static Outcome run(Load load, Staged staged) {
    Configuration configuration = Storage.configuration(load.settings());
    Bookmark bookmark = load.bookmark();
    Outcome outcome;
    try (Catalog catalog = Catalogs.open(load.catalog(), load.settings())) {
      Publisher publisher = new Publisher(load, staged, catalog, configuration);
      outcome = bookmark == null ? publisher.publishAll() : publisher.publishIncrement(bookmark);
    }
    outcome.leave(load, configuration);
    return outcome;
  }

  private Outcome publishAll() {
    List<InsertResult> results =
        inOrder(
            summary.refusal().or(() -> UnwritableLimit.refusal(load, staged, summary.counts())),
            number -> commit(number, List.of()),
            this::keepRejects);
    return new Outcome(
        results, summary.notes(), load.unfinished(), List.of(), List.of(), staged.hasRejects());
  }

  /** A failure keeps no rejects: the lines stay unread, and each run would store them again. */
  private Outcome publishIncrement(Bookmark bookmark) {
    Increment increment = bookmark.increment();
    Optional<String> corrected = increment.correctedLedger(staged.scans());
    Optional<String> refusal = summary.lookupRefusal();
    if (corrected.isPresent() && load.inserts().get(0).createsTable()) {
      // There is no table to hold the ledger, and it must not be made without the rows.
      refusal =
          increment.firstFault(staged.scans()).or(summary::refusal).or(() -> Optional.of(REPLAN));
    } else if (corrected.isPresent() && refusal.isEmpty()) {
      return Outcome.of(
          inOrder(
              Optional.empty(),
              number -> correct(number, bookmark.checkpoints(number, corrected.get())),
              number -> {}));
    }
    List<InsertResult> results =
        inOrder(
            refusal.or(() -> UnwritableLimit.refusal(load, staged, LineCounts.NONE)),
            number ->
                commit(number, bookmark.checkpoints(number, increment.ledgerAfter(staged.scans()))),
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
      Optional<String> refusal, IntFunction<CommitOutcome> commit, IntConsumer pass) {
    List<InsertResult> results = new ArrayList<>();
    Optional<String> stop = refusal;
    for (int number = 0; number < load.inserts().size(); number++) {
      CommitOutcome outcome;
      try {
        if (stop.isPresent()) {
          pass.accept(number);
          outcome = new CommitOutcome.Failed(stop.get());
        } else {
          outcome = commit.apply(number);
        }
      } catch (ForagerException e) {
        outcome = new CommitOutcome.Failed(String.valueOf(e.getMessage()));
      }
      InsertResult result =
          InsertResult.staged(
                  load.inserts().get(number), summary.counts(), staged.rows(number).unwritable())
              .after(outcome);
      stop = Optional.ofNullable(result.error());
      results.add(result);
    }
    return results;
  }

  private CommitOutcome commit(int number, List<Checkpoint> checkpoints) {
    keepRejects(number);
    return table(number).commit(request(number, checkpoints));
  }

  private WarehouseTable table(int number) {
    return load.inserts().get(number).table().open(catalog, configuration);
  }

  private void keepRejects(int number) {
    new WarehouseTables(catalog, configuration)
        .rejects()
        .commit(
            load.inserts().get(number).rejects(),
            staged.files(number, Staged.Kind.REJECTS),
            staged.rejectSources());
  }

  /** Stores the ledger alone, under an id of its own, so that the load's id stays free. */
  private CommitOutcome correct(int number, List<Checkpoint> checkpoints) {
    Insert insert = load.inserts().get(number);
    CommitOutcome outcome =
        table(number)
            .commit(
                new CommitRequest(
                    LoadIds.next(),
                    insert.target(),
                    insert.staging(),
                    List.of(),
                    Set.of(),
                    load.settings(),
                    false,
                    List.of(),
                    Set.of(),
                    RecordJson.write(new InsertResult.Counts(0, 0, 0, 0, 0)),
                    checkpoints,
                    null));
    return outcome instanceof Committed ? new CommitOutcome.Overtaken(REPLAN) : outcome;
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
        rows.overwritten(),
        load.settings(),
        lacksItsInput(load.query().outputs().get(number), rows.written()),
        load.query().sources(),
        Relations.lookupSources(load.query().outputs()),
        RecordJson.write(counts),
        checkpoints,
        insert.createsTable() ? insert.table() : null);
  }

  /** A total has a row also when the partitions that it is of have not arrived. */
  private boolean lacksItsInput(Relation output, long written) {
    boolean missesPartitions =
        output
            .tree()
            .anyMatch(each ->
                each instanceof Relation.Scan scan
                    && load.query().sources().get(scan.source()).missesItsPartitions());
    return written == 0
        ? missesPartitions || isSourceEmpty(output)
        : missesPartitions
            && isSourceEmpty(output)
            && output.tree().anyMatch(Relation.Aggregate.class::isInstance);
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
}

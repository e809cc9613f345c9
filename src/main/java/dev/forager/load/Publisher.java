package dev.forager.load;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Catalogs;
import dev.forager.commit.CommitRequest;
import dev.forager.commit.Commits;
import dev.forager.commit.ConflictException;
import dev.forager.commit.Replaced;
import dev.forager.error.ForagerException;
import dev.forager.load.InsertResult.Status;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Relation;
import dev.forager.plan.StagedFile;
import dev.forager.query.Relations;
import dev.forager.scan.ScanResult;
import dev.forager.scan.ScanSummary;
import dev.forager.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** The commit step: it judges the counts, and publishes the rejects and then the rows. */
public final class Publisher {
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
  }

  private Outcome run() {
    List<InsertResult> results = new ArrayList<>();
    try (Catalog catalog = Catalogs.open(load.catalog(), load.settings())) {
      Commits commits = new Commits(catalog, configuration);
      Optional<String> stop = summary.refusal();
      for (int i = 0; i < load.inserts().size(); i++) {
        InsertResult result = commit(commits, i, stop);
        stop = Optional.ofNullable(result.error());
        results.add(result);
      }
    }
    List<String> notes = new ArrayList<>(summary.notes());
    if (load.bookmark() != null) {
      notes.addAll(load.bookmark().increment().notes(staged.scans()));
    }
    Outcome outcome = new Outcome(results, notes, load.unfinished());
    outcome.leave(load, configuration);
    return outcome;
  }

  private InsertResult commit(Commits commits, int number, Optional<String> stop) {
    Insert insert = load.inserts().get(number);
    try {
      commits.commitRejects(
          insert.rejects(), staged.files(number, Staged.Kind.REJECTS), staged.rejectSources());
      return stop.map(reason -> failed(number, Status.FAILED, reason))
          .orElseGet(
              () ->
                  InsertResult.of(
                      insert.target().name(), Status.COMMITTED, commits.commit(request(number))));
    } catch (ConflictException e) {
      return failed(number, Status.OVERTAKEN, String.valueOf(e.getMessage()));
    } catch (ForagerException e) {
      return failed(number, Status.FAILED, String.valueOf(e.getMessage()));
    }
  }

  private CommitRequest request(int number) {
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
        load.bookmark() == null ? List.of() : List.of(load.bookmark().after(staged.scans())),
        insert.newTable());
  }

  /** A file of blank lines or of a header alone holds nothing either, and lookups do not count. */
  private boolean isSourceEmpty(Relation output) {
    Set<Integer> lookups = Relations.lookupSources(List.of(output));
    return load.query().sources().size() > lookups.size()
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

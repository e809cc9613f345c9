package dev.forager.session.retry;

import com.google.common.collect.Iterables;
import dev.forager.catalog.NameTakenException;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Ddl;
import dev.forager.session.driver.PlannedInsert;
import dev.forager.session.report.SessionListener;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.Job;
import dev.forager.sql.JobStatement;
import dev.forager.table.WarehouseTable;
import dev.forager.task.InsertResult;
import dev.forager.task.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Runs a job under a run id: what an earlier try finished is skipped, or replayed if it is gone.
 * Temporary tables that hold rows are kept for the next try, since a finished statement may have
 * changed or emptied the tables from which they were filled. Until one has changed anything, they
 * are filled anew, since late or bad input may be why the try failed.
 */
public final class Retry {
  /** Runs one step for real. */
  @FunctionalInterface
  public interface Runner {
    void run(JobStatement step, String loadId);
  }

  private final SessionTables tables;
  private final SessionListener listener;

  private final RunLog log;
  private final Runner runner;
  private final boolean detached;
  private final int steps;
  private final boolean keepsTables;
  private final EarlierTries earlier;

  /** The first step that makes a table whose files are kept, or -1. */
  private final int firstKept;

  private boolean refills;

  public Retry(
      RunLog log,
      Job job,
      SessionTables tables,
      SessionListener listener,
      Runner runner,
      boolean detached) {
    this.log = log;
    this.tables = tables;
    this.listener = listener;
    this.runner = runner;
    this.detached = detached;
    steps = job.steps().size();
    earlier = new EarlierTries(tables, log, job.steps());
    firstKept = Iterables.indexOf(job.steps(), JobStatement::makesTemporaryFiles);
    keepsTables = firstKept >= 0;
    if (keepsTables) {
      tables.catalog().keepFilesIn(log.workFolder());
    }
  }

  public void run(JobStatement step, int number) {
    String loadId = log.loadId(number);
    boolean finished = log.finished(number);
    boolean saves = keepsTables && changesTemporaryTable(step);
    if (number == firstKept) {
      refills = finished && !isFinished() && earlier.changedNothingFrom(number);
    }
    Optional<byte[]> saved = finished && saves && !refills ? log.state(number) : Optional.empty();
    if (saved.isPresent()) {
      tables.catalog().restore(saved.get());
      skip(step, loadId);
    } else if (finished
        && step instanceof JobStatement.Definition d
        && d.ddl() instanceof Ddl.Use use) {
      // A later statement may have dropped the database.
      tables.use(use.database());
    } else if (finished && !lastsOnlyForSession(step)) {
      skip(step, loadId);
    } else if (!finished && step instanceof JobStatement.Definition definition) {
      define(definition, number, loadId);
    } else {
      runner.run(step, loadId);
    }
    // A detached load may yet fail. If it does not, its id keeps a retry from adding rows.
    if ((!finished || refills) && !(detached && step instanceof JobStatement.Selection)) {
      if (saves) {
        log.saveState(number, tables.catalog().save());
      }
      log.markFinished(number);
    }
    if (keepsTables && number == steps - 1 && isFinished()) {
      tables.catalog().removeKeptFiles();
    }
  }

  private boolean isFinished() {
    return IntStream.range(0, steps).allMatch(log::finished);
  }

  /** A try may have been killed between the statement's effect and its mark. */
  private void define(JobStatement.Definition step, int number, String loadId) {
    if (log.started(number) && !lastsOnlyForSession(step)) {
      try {
        new Repetition(tables)
            .of(step.ddl())
            .ifPresent(
                ddl -> runner.run(new JobStatement.Definition(step.statement(), ddl), loadId));
      } catch (NameTakenException madeByEarlierTry) {
        listener.note("An earlier try of this run had done " + step.position() + ".");
      }
      return;
    }
    log.markStarted(number);
    try {
      runner.run(step, loadId);
    } catch (NameTakenException e) {
      log.markRefused(number);
      throw e;
    }
  }

  private void skip(JobStatement step, String loadId) {
    List<TableReference> targets =
        step instanceof JobStatement.Selection selection ? selection.targets() : List.of();
    if (targets.isEmpty()) {
      return;
    }
    List<InsertResult> results =
        IntStream.range(0, targets.size())
            .mapToObj(i -> earlierResult(targets.get(i), PlannedInsert.loadId(loadId, i)))
            .toList();
    listener.loaded(Outcome.of(results), Duration.ZERO);
  }

  /** The counts are gone if the table has been dropped since. */
  private InsertResult earlierResult(TableReference reference, String loadId) {
    TableName name = tables.resolve(reference);
    InsertResult.Status status = InsertResult.Status.ALREADY_COMMITTED;
    return earlier
        .committed(name, loadId)
        .map(committed -> InsertResult.of(name, status, committed))
        .orElseGet(() -> InsertResult.uncounted(name, loadId, status, null));
  }

  private boolean lastsOnlyForSession(JobStatement step) {
    return step instanceof JobStatement.Command
        || (step instanceof JobStatement.Definition definition
            && definition.ddl() instanceof Ddl.Transient)
        || changesTemporaryTable(step);
  }

  private boolean changesTemporaryTable(JobStatement step) {
    if (step instanceof JobStatement.Selection selection) {
      return selection.create() != null
          ? selection.create().definition().temporary()
          : selection.targets().stream().anyMatch(this::isTemporary);
    }
    Ddl ddl = step instanceof JobStatement.Definition definition ? definition.ddl() : null;
    return (ddl instanceof Ddl.CreateTable create && create.definition().temporary())
        || (ddl instanceof Ddl.DropTable drop && isTemporary(drop.table()))
        || (ddl instanceof Ddl.TableChange change && isTemporary(change.table()));
  }

  private boolean isTemporary(TableReference table) {
    return tables.find(tables.resolve(table)).filter(WarehouseTable::isTemporary).isPresent();
  }
}

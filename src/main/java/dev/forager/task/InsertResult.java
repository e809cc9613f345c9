package dev.forager.task;

import dev.forager.plan.LineCounts;
import dev.forager.plan.TableName;
import dev.forager.storage.RecordJson;
import dev.forager.table.CommitOutcome;
import dev.forager.table.Committed;
import dev.forager.table.Replaced;
import dev.forager.table.hive.RejectsTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one insert.
 *
 * @param written the rows that are in the table now; 0 unless it is committed
 * @param partitions the names of the partitions that it changed
 * @param replaced what it removed, if it is an overwrite
 * @param error why it failed
 */
public record InsertResult(
    TableName table,
    String loadId,
    Status status,
    LineCounts lines,
    long written,
    long unwritable,
    List<String> partitions,
    Replaced replaced,
    @Nullable String error) {
  /** How an insert ended. */
  public enum Status {
    COMMITTED,
    /** By an earlier try of the same run. The counts are that try's. */
    ALREADY_COMMITTED,
    /** The job goes on without this process, which will not learn how it ends. */
    LAUNCHED,
    /** The plan proved out of date, as after a rival load. No row was written. */
    OVERTAKEN,
    FAILED
  }

  /** The counts as the journal keeps them. This is stored data: add fields, but rename none. */
  record Counts(long skipped, long rejected, long parsed, long written, long unwritable) {}

  public InsertResult {
    partitions = List.copyOf(partitions);
  }

  public static InsertResult of(TableName table, Status status, Committed committed) {
    Counts counts = RecordJson.read(committed.record(), Counts.class);
    return new InsertResult(
        table,
        committed.loadId(),
        status,
        new LineCounts(counts.skipped, counts.rejected, counts.parsed),
        counts.written,
        counts.unwritable,
        committed.partitions(),
        committed.replaced(),
        null);
  }

  /** Where the lines that it rejected are kept. */
  public TableName rejectsTable() {
    return RejectsTable.nameFor(table);
  }

  /** This insert after a commit, or after a look at its table, that ended so. */
  public InsertResult after(CommitOutcome outcome) {
    if (outcome instanceof Committed committed) {
      return of(table, Status.COMMITTED, committed);
    } else if (outcome instanceof CommitOutcome.Overtaken overtaken) {
      return without(Status.OVERTAKEN, overtaken.reason());
    } else if (outcome instanceof CommitOutcome.Unknown unknown) {
      return without(Status.FAILED, unknown.reason());
    }
    return without(Status.FAILED, ((CommitOutcome.Failed) outcome).reason());
  }

  private InsertResult without(Status other, String reason) {
    return new InsertResult(
        table, loadId, other, lines, 0, unwritable, List.of(), Replaced.NOTHING, reason);
  }

  /** An insert that has not been committed yet. */
  static InsertResult staged(Insert insert, LineCounts lines, long unwritable) {
    return new InsertResult(
        insert.target().name(),
        insert.loadId(),
        Status.LAUNCHED,
        lines,
        0,
        unwritable,
        List.of(),
        Replaced.NOTHING,
        null);
  }

  /** An insert whose counts are not known. */
  public static InsertResult uncounted(
      TableName table, String loadId, Status status, @Nullable String error) {
    return new InsertResult(
        table, loadId, status, LineCounts.NONE, 0, 0, List.of(), Replaced.NOTHING, error);
  }
}

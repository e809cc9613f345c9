package dev.forager.table;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.source.FileSplits;
import dev.forager.source.SplitSource;
import java.util.List;
import java.util.Optional;

/**
 * A table of any kind, as it was when it was looked up. Queries and loads reach a table through
 * this alone. One thread uses an instance at a time.
 */
public interface WarehouseTable {
  TableHandle handle();

  /** Whether it lives in the session only. */
  boolean isTemporary();

  /** Whether dropping or truncating it deletes its files. */
  boolean ownsFiles();

  /**
   * The names of the partitions whose leading keys have these values, sorted, and perhaps others.
   * An empty value stands for any.
   */
  List<String> partitionNames(List<String> values);

  /** The table for a query to read, with those of the named partitions that exist. */
  Source source(List<String> partitions);

  /**
   * Lists what a source of this table holds, to be cut into splits.
   *
   * @param number the source's position in its statement
   * @param files the statement's one listing of folders
   */
  SplitSource splits(int number, Source source, Settings settings, FileSplits files);

  /** The table for a load to write. */
  Target target(PartitionSpec partition, Target.Mode mode);

  /** Puts a table that was only planned into the catalog, without rows. */
  void create();

  /** Begins a load, on the driver, before the source's files are listed. */
  Staging stage(Target target, String loadId);

  /** It may be called again, anywhere, even while an earlier call still runs. */
  CommitOutcome commit(CommitRequest request);

  /** The result of the load, if it is in the table. */
  Optional<Committed> receipt(String loadId);

  /** The text that the last load with a {@link Checkpoint} of this key stored. */
  Optional<String> checkpoint(String key);

  /**
   * Tells the driver's catalog of partitions that a commit step, which could not reach it, made.
   */
  void adopt(List<String> partitions);

  /** Finishes an interrupted change, if there is one. */
  void settle();

  /** Settles the table and clears dead loads' staging. Says what it did, a sentence each. */
  List<String> recover();

  /** As {@link #recover}, but undoes an interrupted change instead of finishing it. */
  List<String> abandon();
}

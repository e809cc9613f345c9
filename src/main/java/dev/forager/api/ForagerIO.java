package dev.forager.api;

import dev.forager.plan.Target;
import java.util.Map;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Transforms that load, read and write Hive tables.
 *
 * <p>Each is planned when it is applied: its set-up statements run and its files are listed then,
 * on the machine that builds the pipeline. So no transform reads what another in the same pipeline
 * writes, and a pipeline runs once. Faults are thrown as {@link
 * dev.forager.error.ForagerException}.
 */
public final class ForagerIO {
  private ForagerIO() {}

  /**
   * Runs a script of set-up statements and then one {@code INSERT}, at the command line's speed.
   * The output is empty, and complete once the load is committed, so it suits {@code Wait.on}.
   */
  public static PTransform<PBegin, PCollection<Void>> load(Warehouse warehouse, String script) {
    return new LoadScript(warehouse, script);
  }

  /**
   * Gives the rows of a script of set-up statements and then one {@code SELECT}. To read files,
   * declare a temporary external table over them.
   */
  public static PTransform<PBegin, ReadResult> read(Warehouse warehouse, String script) {
    return new ReadRows(warehouse, script);
  }

  /** Appends rows to a table, all or nothing. Fields go to the columns and keys of their names. */
  public static WriteRows write(Warehouse warehouse, String table) {
    return new WriteRows(warehouse, "", table, Map.of(), Target.Mode.APPEND);
  }
}

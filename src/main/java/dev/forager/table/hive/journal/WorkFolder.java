package dev.forager.table.hive.journal;

import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The folders within one attempt's work folder. They are made before the commit point and never
 * again, so a rename into one that is gone fails. That is what stops a late replayer, who still
 * holds the names of files, from taking later files that have those names.
 */
public final class WorkFolder {
  /** Old files are renamed into this, which is deleted before the entry is marked done. */
  public static final String OLD = "old";

  /**
   * The files that {@code LOAD DATA} moves are renamed into this. It becomes one of the next two.
   */
  public static final String INTAKE = "intake";

  public static final String TAKEN = "taken";
  public static final String RETURNED = "returned";

  /** What {@link #OLD} becomes when the entry is abandoned. New files are taken back into it. */
  public static final String UNDONE = "undone";

  public static final List<String> ALL = List.of(OLD, INTAKE, TAKEN, RETURNED, UNDONE);

  private WorkFolder() {}

  /** The name in {@link #OLD} of one of a slot's removals. */
  public static String oldName(int slot, int removal) {
    return slot + "-" + removal;
  }

  public static Path of(Path staging, String attempt) {
    return new Path(staging, "_work-" + attempt);
  }
}

package dev.forager.table.hive;

import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The folders within one attempt's work folder. They are made before the commit point and never
 * again, so a rename into one that is gone fails. That is what stops a late replayer, who still
 * holds the names of files, from taking later files that have those names.
 */
final class WorkFolder {
  /** Old files are renamed into this, which is deleted before the entry is marked done. */
  static final String OLD = "old";

  /**
   * The files that {@code LOAD DATA} moves are renamed into this. It becomes one of the next two.
   */
  static final String INTAKE = "intake";

  static final String TAKEN = "taken";
  static final String RETURNED = "returned";

  /** What {@link #OLD} becomes when the entry is abandoned. New files are taken back into it. */
  static final String UNDONE = "undone";

  static final List<String> ALL = List.of(OLD, INTAKE, TAKEN, RETURNED, UNDONE);

  private WorkFolder() {}

  /** The name in {@link #OLD} of one of a slot's removals. */
  static String oldName(int slot, int removal) {
    return slot + "-" + removal;
  }

  static Path of(Path staging, String attempt) {
    return new Path(staging, "_work-" + attempt);
  }
}

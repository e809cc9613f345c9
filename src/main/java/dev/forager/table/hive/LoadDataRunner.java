package dev.forager.table.hive;

import dev.forager.plan.Target;

/**
 * A {@code LOAD DATA} statement.
 *
 * @param target with a value for every partition key
 * @param path a file, a folder or a glob, as the user wrote it
 */
public record LoadDataRunner(String loadId, Target target, String path, Transfer transfer) {
  /** How the files get into the table. */
  public enum Transfer {
    /** {@code LOCAL}: from the local disk, where they stay. */
    COPY,
    /** From the default file system, unless the path names another. */
    MOVE
  }
}

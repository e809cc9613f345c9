package dev.forager.catalog;

import dev.forager.error.ForagerException;

/** The database, table, partition or function to be created exists already. */
public final class NameTakenException extends ForagerException {
  private static final long serialVersionUID = 1L;

  /** Takes what was tried, such as {@code create table default.t}. */
  public NameTakenException(String action) {
    super("Cannot " + action + ": it exists already. Drop it first, or use IF NOT EXISTS.");
  }
}

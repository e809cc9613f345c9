package dev.forager.table.hive.replay;

import dev.forager.error.ForagerException;

/** An entry is in the journal, or may be, and has not been carried out. */
public final class InDoubtException extends ForagerException {
  private static final long serialVersionUID = 1L;

  public InDoubtException(String message, Exception cause) {
    super(message, cause);
  }
}

package dev.forager.table.hive.commit;

import dev.forager.error.ForagerException;

/** Another load changed what this one had read. Nothing was written, so it can be run anew. */
public final class ConflictException extends ForagerException {
  private static final long serialVersionUID = 1L;

  ConflictException(String message) {
    super(message);
  }
}

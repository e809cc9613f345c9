package dev.forager.session;

import dev.forager.error.Failures;
import dev.forager.error.ForagerException;
import dev.forager.error.Position;

/** A statement failed as it ran. Those before it have taken effect. */
public final class StatementException extends ForagerException {
  private static final long serialVersionUID = 1L;

  private final Position position;

  StatementException(Position position, Throwable cause) {
    super(Failures.describe(cause), cause);
    this.position = position;
  }

  public Position position() {
    return position;
  }
}

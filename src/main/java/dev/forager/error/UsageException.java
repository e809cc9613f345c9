package dev.forager.error;

import org.jspecify.annotations.Nullable;

/** The call or the script is wrong, so running it again unchanged cannot help. */
public final class UsageException extends ForagerException {
  private static final long serialVersionUID = 1L;

  private final @Nullable Position position;

  public UsageException(String message) {
    this(null, message);
  }

  public UsageException(@Nullable Position position, String message) {
    super(message);
    this.position = position;
  }

  /** This fault, placed at {@code fallback}, or if it has a place already, in that one's file. */
  public UsageException at(Position fallback) {
    Position place = position == null ? fallback : position.in(fallback.file());
    if (place.equals(position)) {
      return this;
    }
    UsageException placed = new UsageException(place, String.valueOf(getMessage()));
    placed.setStackTrace(getStackTrace());
    return placed;
  }

  /** Where in the script the fault is, when the thrower knew. */
  public @Nullable Position position() {
    return position;
  }
}

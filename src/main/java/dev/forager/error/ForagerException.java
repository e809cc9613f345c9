package dev.forager.error;

import org.jspecify.annotations.Nullable;

/** A statement failed. The message is shown to the user without a stack trace. */
public class ForagerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ForagerException(String message) {
    super(message);
  }

  public ForagerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}

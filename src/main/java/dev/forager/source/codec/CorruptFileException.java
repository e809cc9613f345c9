package dev.forager.source.codec;

import dev.forager.error.ForagerException;

/** A file's stored bytes could be read, but not decompressed. */
public final class CorruptFileException extends ForagerException {
  private static final long serialVersionUID = 1L;

  public CorruptFileException(String message, Throwable cause) {
    super(message, cause);
  }
}

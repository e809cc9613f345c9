package dev.forager.source.file;

import dev.forager.error.ForagerException;

/** A file is no longer as it was listed. Another listing would put that right. */
public final class ChangedFileException extends ForagerException {
  private static final long serialVersionUID = 1L;

  public ChangedFileException(InputFile file) {
    super(
        "Cannot read "
            + file.shown()
            + ": it was cut short, replaced, moved or rotated during the load. Run the load again.");
  }
}

package dev.forager.storage;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Java cannot open a file by a name whose bytes are not text in the locale's charset. */
public final class LocalNames {
  private LocalNames() {}

  /** Fails for a path from a folder's listing that its own text would not find again. */
  public static void check(Path listed) throws IOException {
    if (!isText(listed)) {
      throw new IOException(
          "the name %s is not text in this locale. Rename the file, or if its name is UTF-8, set LC_ALL=C.UTF-8."
              .formatted(listed.toUri().getRawPath()));
    }
  }

  private static boolean isText(Path listed) {
    try {
      return Path.of(listed.toString()).equals(listed);
    } catch (InvalidPathException e) {
      return false;
    }
  }
}

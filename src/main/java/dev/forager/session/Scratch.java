package dev.forager.session;

import dev.forager.error.ForagerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Private local folders that last as long as the session. */
final class Scratch implements AutoCloseable {
  private final List<Path> folders = new ArrayList<>();

  /** A new, empty one. */
  Path folder() {
    try {
      Path folder = Files.createTempDirectory("forager");
      folders.add(folder);
      return folder;
    } catch (IOException e) {
      throw new ForagerException("Cannot make a temporary folder: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    folders.forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
  }
}

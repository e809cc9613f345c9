package dev.forager.session.state;

import dev.forager.error.ForagerException;
import dev.forager.storage.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Private local folders that last as long as the session. */
public final class LocalScratch implements AutoCloseable {
  private final List<TemporaryFolder> folders = new ArrayList<>();

  /** A new, empty one. */
  public Path folder() {
    try {
      TemporaryFolder folder = TemporaryFolder.create();
      folders.add(folder);
      return folder.path();
    } catch (IOException e) {
      throw new ForagerException("Cannot make a temporary folder: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    folders.forEach(TemporaryFolder::close);
  }
}

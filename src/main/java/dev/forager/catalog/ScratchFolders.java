package dev.forager.catalog;

import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The folders that a session makes for its own tables. It never deletes any other. */
final class ScratchFolders implements AutoCloseable {
  private static final FsPermission OWNER_ONLY = new FsPermission("700");

  private final Supplier<Configuration> configuration;

  /** The private, hidden folder around each table's folder, by the table's location. */
  private final Map<String, Path> made = new HashMap<>();

  ScratchFolders(Supplier<Configuration> configuration) {
    this.configuration = configuration;
  }

  /** Names a table's folder without making it. */
  static String propose(String parent, String table) {
    return new Path(parent + "/.forager-session-" + UUID.randomUUID() + "/" + table).toString();
  }

  /** Makes the folder if {@link #propose} named it. */
  void makeIfScratch(String location) {
    Path folder = new Path(location);
    Path around = folder.getParent();
    if (around == null || !around.getName().startsWith(".forager-session-")) {
      return;
    }
    try {
      FileSystem files = Storage.fileSystem(folder, configuration.get());
      made.put(location, around);
      if (!files.mkdirs(folder)) {
        throw new IOException("the file system refused");
      }
      files.setPermission(around, OWNER_ONLY);
    } catch (IOException e) {
      throw Failures.cannot("create the temporary folder " + location, e);
    }
  }

  /** Makes a partition's folder if it lies in a table's folder that was made here. */
  void makeInside(String tableLocation, String location) {
    if (made.containsKey(tableLocation) && location.startsWith(tableLocation + "/")) {
      try {
        Storage.fileSystem(new Path(location), configuration.get()).mkdirs(new Path(location));
      } catch (IOException e) {
        throw Failures.cannot("create the temporary folder " + location, e);
      }
    }
  }

  void removeIfMade(String location) {
    Path around = made.remove(location);
    if (around != null) {
      try {
        Storage.fileSystem(around, configuration.get()).delete(around, true);
      } catch (IOException e) {
        throw Failures.cannot("remove the temporary folder " + around, e);
      }
    }
  }

  @Override
  public void close() {
    List.copyOf(made.keySet()).forEach(this::removeIfMade);
  }
}

package dev.forager.catalog.memory;

import dev.forager.catalog.MetastoreFailures;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.metastore.api.Database;
import org.jspecify.annotations.Nullable;

/**
 * The folders that a session makes for its own tables. It deletes only these and dead sessions'.
 */
final class ScratchFolders implements AutoCloseable {
  private static final String PREFIX = ".forager-session-";
  private static final FsPermission OWNER_ONLY = new FsPermission("700");

  private final Supplier<Configuration> configuration;

  /** The private, hidden folder around each table's folder, by the table's location. */
  private final Map<String, Path> made = new HashMap<>();

  private final Map<Path, ScratchOwner> owners = new HashMap<>();

  /** Where the folders go if they are to outlast the session. */
  private @Nullable Path kept;

  ScratchFolders(Supplier<Configuration> configuration) {
    this.configuration = configuration;
  }

  /** Names a table's folder without making it. */
  static String propose(String parent, String table) {
    return new Path(parent + "/" + PREFIX + UUID.randomUUID() + "/" + table).toString();
  }

  void keepIn(Path folder) {
    kept = folder;
  }

  String proposeFor(Database database, String table) {
    return propose(kept == null ? database.getLocationUri() : kept.toString(), table);
  }

  /** Takes over a kept folder that an earlier session made. */
  void adopt(String location) {
    if (isScratch(location)) {
      made.put(location, new Path(location).getParent());
    }
  }

  void removeKept() {
    if (kept != null) {
      remove(kept);
    }
  }

  /** Whether {@link #propose} named it. */
  static boolean isScratch(String location) {
    Path around = new Path(location).getParent();
    return around != null && around.getName().startsWith(PREFIX);
  }

  /** Makes the folder if it {@link #isScratch}. */
  void makeIfScratch(String location) {
    if (!isScratch(location)) {
      return;
    }
    Path folder = new Path(location);
    Path around = folder.getParent();
    try {
      FileSystem files = Storage.fileSystem(folder, configuration.get());
      made.put(location, around);
      if (!files.mkdirs(folder)) {
        throw new IOException("the file system refused");
      }
      files.setPermission(around, OWNER_ONLY);
      if (kept == null) {
        owners.put(around, new ScratchOwner(files, around));
        sweep(files, around.getParent());
      }
    } catch (IOException e) {
      throw MetastoreFailures.cannot("create the temporary folder " + location, e);
    }
  }

  /** Removes what killed sessions left beside a new folder. */
  private void sweep(FileSystem files, Path parent) {
    try {
      for (FileStatus folder :
          files.listStatus(parent, path -> path.getName().startsWith(PREFIX))) {
        if (!owners.containsKey(folder.getPath())) {
          removeIfAbandoned(files, folder);
        }
      }
    } catch (IOException e) {
      // The next session tries again.
    }
  }

  private static void removeIfAbandoned(FileSystem files, FileStatus folder) {
    try {
      if (ScratchOwner.isGone(files, folder)) {
        files.delete(folder.getPath(), true);
      }
    } catch (IOException e) {
      // It is another user's, or it is being made or removed now.
    }
  }

  /** Makes a partition's folder if it lies in a table's folder that was made here. */
  void makeInside(String tableLocation, String location) {
    if (made.containsKey(tableLocation) && location.startsWith(tableLocation + "/")) {
      try {
        Storage.fileSystem(new Path(location), configuration.get()).mkdirs(new Path(location));
      } catch (IOException e) {
        throw MetastoreFailures.cannot("create the temporary folder " + location, e);
      }
    }
  }

  void removeIfMade(String location) {
    Path around = made.remove(location);
    if (around != null) {
      Optional.ofNullable(owners.remove(around)).ifPresent(ScratchOwner::close);
      remove(around);
    }
  }

  private void remove(Path folder) {
    try {
      Storage.fileSystem(folder, configuration.get()).delete(folder, true);
    } catch (IOException e) {
      throw MetastoreFailures.cannot("remove the temporary folder " + folder, e);
    }
  }

  @Override
  public void close() {
    if (kept == null) {
      List.copyOf(made.keySet()).forEach(this::removeIfMade);
    }
  }
}

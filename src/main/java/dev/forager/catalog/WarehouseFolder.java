package dev.forager.catalog;

import dev.forager.error.ForagerException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A warehouse folder that this process holds alone, with a whole database in it. */
final class WarehouseFolder implements AutoCloseable {
  private static final String HIDDEN = ".metastore";

  private final Path root;
  private final FileChannel lock;

  private WarehouseFolder(Path root, FileChannel lock) {
    this.root = root;
    this.lock = lock;
  }

  static Path databaseIn(Path root) {
    return root.resolve(HIDDEN).resolve("db");
  }

  /** Takes the folder's lock, which the operating system frees however the process ends. */
  static WarehouseFolder claim(Path root) throws IOException {
    Path hidden = Files.createDirectories(root.resolve(HIDDEN));
    FileChannel lock =
        FileChannel.open(
            hidden.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (!tryLock(lock)) {
        throw new ForagerException(
            ("Cannot open the warehouse %s: it is in use by another process.\nWait for that one"
                    + " to end. To share a warehouse, serve it with `forager metastore --warehouse"
                    + " DIR --port N` and give each job --metastore thrift://localhost:N.")
                .formatted(root));
      }
      WarehouseFolder folder = new WarehouseFolder(root, lock);
      if (!Files.exists(folder.database())) {
        folder.createDatabase();
      }
      return folder;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private static boolean tryLock(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  Path root() {
    return root;
  }

  Path database() {
    return databaseIn(root);
  }

  /** The database gets its name only when it is whole and on the disk. */
  private void createDatabase() throws IOException {
    Path unfinished = database().resolveSibling("db.new");
    if (Files.exists(unfinished)) {
      PathUtils.deleteDirectory(unfinished);
    }
    EmptyDatabase.copyTo(unfinished);
    try (Stream<Path> paths = Files.walk(unfinished)) {
      for (Path path : paths.toList()) {
        sync(path);
      }
    }
    Files.move(unfinished, database(), StandardCopyOption.ATOMIC_MOVE);
    sync(root.resolve(HIDDEN));
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}

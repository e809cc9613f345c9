package dev.forager.catalog.embedded;

import com.google.common.util.concurrent.Futures;
import dev.forager.error.ForagerException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A warehouse folder that this process holds alone, with a whole database in it. */
public final class WarehouseFolder implements AutoCloseable {
  private static final String HIDDEN = ".metastore";
  private static final String DATABASE = "db";

  /** While this file exists, the database may be incomplete, and holds nothing of the user's. */
  private static final String UNFINISHED = "unfinished";

  /** A file system writes syncs that arrive together in one go. */
  private static final int SYNC_THREADS = 8;

  private final Path root;
  private final FileChannel lock;
  private final List<Future<?>> syncs = new ArrayList<>();

  private WarehouseFolder(Path root, FileChannel lock) {
    this.root = root;
    this.lock = lock;
  }

  public static boolean isWarehouse(Path root) {
    Path hidden = root.resolve(HIDDEN);
    return Files.exists(hidden.resolve(DATABASE)) && !Files.exists(hidden.resolve(UNFINISHED));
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
      if (!isWarehouse(root)) {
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

  Path database() {
    return root.resolve(HIDDEN).resolve(DATABASE);
  }

  /** Syncing a few hundred files takes as long as starting Hive, so it goes on meanwhile. */
  private void createDatabase() throws IOException {
    Path hidden = root.resolve(HIDDEN);
    Files.write(hidden.resolve(UNFINISHED), new byte[0]);
    sync(hidden);
    if (Files.exists(database())) {
      PathUtils.deleteDirectory(database());
    }
    EmptyDatabase.copyTo(database());
    List<Path> paths;
    try (Stream<Path> all = Files.walk(database())) {
      paths = all.toList();
    }
    ExecutorService threads = Executors.newFixedThreadPool(SYNC_THREADS);
    for (Path path : paths) {
      syncs.add(threads.submit(() -> sync(path)));
    }
    threads.shutdown();
  }

  /** Waits until a new database is on the disk. Nothing may be stored in it before. */
  void awaitDurable() throws IOException {
    for (Future<?> sync : syncs) {
      Futures.getChecked(sync, IOException.class);
    }
    if (Files.deleteIfExists(root.resolve(HIDDEN).resolve(UNFINISHED))) {
      sync(root.resolve(HIDDEN));
      sync(root);
    }
  }

  private static Path sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
      return path;
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}

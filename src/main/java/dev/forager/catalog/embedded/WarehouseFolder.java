package dev.forager.catalog.embedded;

import com.google.common.util.concurrent.Futures;
import java.io.IOException;
import java.nio.channels.FileChannel;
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

/** A warehouse folder with a whole database in it. */
public final class WarehouseFolder {
  private static final String HIDDEN = ".metastore";
  private static final String DATABASE = "db";

  /** While this file exists, the database may be incomplete, and holds nothing of the user's. */
  private static final String UNFINISHED = "unfinished";

  /** A file system writes syncs that arrive together in one go. */
  private static final int SYNC_THREADS = 8;

  private final Path root;
  private final List<Future<?>> syncs = new ArrayList<>();

  private WarehouseFolder(Path root) {
    this.root = root;
  }

  public static boolean isWarehouse(Path root) {
    Path hidden = root.resolve(HIDDEN);
    return Files.exists(hidden.resolve(DATABASE)) && !Files.exists(hidden.resolve(UNFINISHED));
  }

  /** Makes the database unless it is there. The caller holds the folder's lock. */
  static WarehouseFolder prepare(Path root) throws IOException {
    WarehouseFolder folder = new WarehouseFolder(root);
    if (!isWarehouse(root)) {
      folder.createDatabase();
    }
    return folder;
  }

  static Path lockFile(Path root) throws IOException {
    return Files.createDirectories(root.resolve(HIDDEN)).resolve("lock");
  }

  static Path database(Path root) {
    return root.resolve(HIDDEN).resolve(DATABASE);
  }

  /** The folder as the metastore spells it. */
  static String location(Path root) {
    return new org.apache.hadoop.fs.Path("file", null, root.toString()).toString();
  }

  /** Syncing a few hundred files takes as long as starting Hive, so it goes on meanwhile. */
  private void createDatabase() throws IOException {
    Path hidden = root.resolve(HIDDEN);
    Files.write(hidden.resolve(UNFINISHED), new byte[0]);
    sync(hidden);
    if (Files.exists(database(root))) {
      PathUtils.deleteDirectory(database(root));
    }
    EmptyDatabase.copyTo(database(root));
    List<Path> paths;
    try (Stream<Path> all = Files.walk(database(root))) {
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
}

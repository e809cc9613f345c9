package dev.forager.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * A private local folder that goes when it is closed. Its process holds a lock on it, which the
 * system drops when the process dies, so the next one can remove what a killed one left.
 */
public final class TemporaryFolder implements Closeable {
  private static final String PREFIX = "forager-work-";
  private static final String LOCK = "lock";

  private final Path top;
  private final Path path;
  private final FileChannel lock;

  private TemporaryFolder(Path top, Path path, FileChannel lock) {
    this.top = top;
    this.path = path;
    this.lock = lock;
  }

  /** A new, empty one in {@code java.io.tmpdir}. */
  public static TemporaryFolder create() throws IOException {
    Path parent = Path.of(System.getProperty("java.io.tmpdir")).toRealPath();
    ProcessHandle self = ProcessHandle.current();
    String ours =
        PREFIX
            + self.pid()
            + "-"
            + self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli()
            + "-";
    Path top = Files.createTempDirectory(parent, ours);
    // The lock gets its name only when it is held, or a neighbour could take it first.
    Path unnamed = top.resolve("new");
    FileChannel lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
    try {
      if (tryLock(lock)) {
        Files.move(unnamed, top.resolve(LOCK));
      }
      removeAbandoned(parent, ours, Files.getOwner(top));
      return new TemporaryFolder(top, Files.createDirectory(top.resolve("files")), lock);
    } catch (IOException e) {
      lock.close();
      FileUtils.deleteQuietly(top.toFile());
      throw e;
    }
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    remove(top);
    IOUtils.closeQuietly(lock);
  }

  /** Our own locks are never opened, because closing any channel to a file drops its lock. */
  private static void removeAbandoned(Path parent, String ours, UserPrincipal user) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path folder : folders) {
        if (!folder.getFileName().toString().startsWith(ours) && isAbandoned(folder, user)) {
          remove(folder);
        }
      }
    } catch (IOException | DirectoryIteratorException unlisted) {
      // Tidying up after others is no reason to fail.
    }
  }

  private static boolean isAbandoned(Path folder, UserPrincipal user) {
    try {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)) {
        return false;
      }
      try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
        return tryLock(lock);
      }
    } catch (IOException beingMadeOrRemoved) {
      return false;
    }
  }

  /** False also on a file system without locks, and where another of our threads is tidying up. */
  private static boolean tryLock(FileChannel file) {
    try {
      return file.tryLock() != null;
    } catch (IOException | OverlappingFileLockException unavailable) {
      return false;
    }
  }

  /** The lock goes last, so that a removal that is cut short is taken up again. */
  private static void remove(Path top) {
    FileUtils.deleteQuietly(top.resolve("files").toFile());
    FileUtils.deleteQuietly(top.toFile());
  }
}

package dev.forager.storage.disk;

import dev.forager.storage.Storage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The system calls that a commit needs on a local disk. Hadoop's rename falls back to a copy, which
 * makes missing folders, and its delete of an empty folder takes a file that arrives meanwhile.
 */
final class LocalFiles {
  /** A disk serves many waiting flushes with one write of its journal. */
  private static final int SYNC_THREADS = 16;

  private LocalFiles() {}

  static List<String> names(Path folder) throws IOException {
    try (Stream<java.nio.file.Path> children = Files.list(local(folder))) {
      return children.map(child -> child.getFileName().toString()).sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (FileSystemException e) {
      if (e instanceof AccessDeniedException || Files.isDirectory(local(folder))) {
        throw e;
      }
      return List.of();
    }
  }

  static Path real(Path path) throws IOException {
    return new Path("file", null, local(path).toRealPath().toString());
  }

  static boolean isLink(Path path) throws IOException {
    return Files.isSymbolicLink(local(path));
  }

  static boolean isWritable(Path folder) throws IOException {
    return Files.isWritable(local(folder));
  }

  /**
   * Two mounts of one device, as containers have, take no rename between them either. Linux reports
   * that before it looks for the file, so renaming a file that does not exist finds it out.
   */
  static boolean onOneMount(Path one, Path other) throws IOException {
    String nothing = ".forager-" + UUID.randomUUID();
    try {
      Files.move(
          local(one).resolve(nothing),
          local(other).resolve(nothing),
          StandardCopyOption.ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      return Files.getAttribute(local(one), "unix:dev")
          .equals(Files.getAttribute(local(other), "unix:dev"));
    } catch (AtomicMoveNotSupportedException e) {
      return false;
    }
    return true;
  }

  static void copy(Path from, Path to) throws IOException {
    Files.copy(local(from), local(to), StandardCopyOption.REPLACE_EXISTING);
  }

  static boolean link(Path draft, Path name) throws IOException {
    force(draft);
    try {
      Files.createLink(local(name), local(draft));
    } catch (FileAlreadyExistsException e) {
      return false;
    }
    force(name.getParent());
    return true;
  }

  /** Hive fails on a file whose checksum file is another's, so none is left at either name. */
  static boolean rename(Path from, Path to) throws IOException {
    deleteChecksum(to);
    deleteChecksum(from);
    try {
      Files.move(local(from), local(to), StandardCopyOption.ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      return false;
    }
    return true;
  }

  private static void deleteChecksum(Path file) throws IOException {
    java.nio.file.Path checksum = local(file).resolveSibling("." + file.getName() + ".crc");
    if (Files.exists(checksum)) {
      Files.deleteIfExists(checksum);
    }
  }

  /** Never follows a link, and does not mind that others delete the same files. */
  static void delete(Path path) throws IOException {
    if (Files.isDirectory(local(path), LinkOption.NOFOLLOW_LINKS)) {
      for (String name : names(path)) {
        delete(Storage.child(path, name));
      }
    }
    Files.deleteIfExists(local(path));
  }

  static boolean deleteIfEmpty(Path folder) throws IOException {
    if (!Files.isDirectory(local(folder), LinkOption.NOFOLLOW_LINKS)) {
      return Files.notExists(local(folder));
    }
    try {
      Files.deleteIfExists(local(folder));
      return true;
    } catch (FileSystemException e) {
      return false;
    }
  }

  static void sync(List<Path> paths) throws IOException {
    if (paths.size() < SYNC_THREADS) {
      for (Path path : paths) {
        force(path);
      }
      return;
    }
    List<Callable<Boolean>> flushes =
        paths.stream().<Callable<Boolean>>map(path -> () -> force(path)).toList();
    ExecutorService threads = Executors.newFixedThreadPool(SYNC_THREADS);
    try {
      for (Future<Boolean> flush : threads.invokeAll(flushes)) {
        flush.get();
      }
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      threads.shutdownNow();
    }
  }

  private static boolean force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(local(path), StandardOpenOption.READ)) {
      channel.force(true);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  static java.nio.file.Path local(Path path) throws IOException {
    try {
      return java.nio.file.Path.of(path.toUri().getPath());
    } catch (InvalidPathException e) {
      throw new IOException(path + " cannot be named in this locale; set LC_ALL=C.UTF-8", e);
    }
  }
}

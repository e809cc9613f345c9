package dev.forager.source.file;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import dev.forager.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Tells which files a process holds open for writing: on Linux from {@code /proc}, which is read
 * once and only when asked, and on HDFS from the name node.
 */
public final class OpenFiles {
  private static final Path PROCESSES = Path.of("/proc");
  private static final int ROOT = 0;

  private final Configuration configuration;

  /** Every visible descriptor, by the name of its file. Stat on a dead mount would hang. */
  private @Nullable ListMultimap<Path, Path> descriptors;

  public OpenFiles(Configuration configuration) {
    this.configuration = configuration;
  }

  /** False also if a writer cannot be seen from here. */
  public boolean hasWriter(InputFile file) {
    try {
      if (Locations.isLocal(file.path())) {
        return hasWriter(Locations.local(file.path()).toRealPath());
      }
      var path = new org.apache.hadoop.fs.Path(file.path());
      return Storage.fileSystem(path, configuration) instanceof DistributedFileSystem hdfs
          && !hdfs.isFileClosed(path);
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw new ChangedFileException(file);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Only root sees the processes of other users. An object in a store has no writer. */
  public boolean seesWritersOf(InputFile file) {
    if (!Locations.isLocal(file.path())) {
      return true;
    }
    try {
      Object user = Files.getAttribute(PROCESSES.resolve("self"), "unix:uid");
      return user.equals(ROOT)
          || user.equals(Files.getAttribute(Locations.local(file.path()), "unix:uid"));
    } catch (IOException e) {
      return false;
    }
  }

  private boolean hasWriter(Path file) {
    if (descriptors == null) {
      descriptors = ArrayListMultimap.create();
      for (Path process : entries(PROCESSES, "[0-9]*")) {
        for (Path descriptor : entries(process.resolve("fd"), "*")) {
          add(descriptor, descriptors);
        }
      }
    }
    return descriptors.get(file.getFileName()).stream().anyMatch(open -> writes(open, file));
  }

  private static void add(Path descriptor, ListMultimap<Path, Path> byName) {
    try {
      Path name = Files.readSymbolicLink(descriptor).getFileName();
      if (name != null) {
        byName.put(name, descriptor);
      }
    } catch (IOException e) {
      // It has just been closed.
    }
  }

  /** The link's own mode says how the file was opened. */
  private static boolean writes(Path descriptor, Path file) {
    try {
      return Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
              .contains(PosixFilePermission.OWNER_WRITE)
          && Files.isSameFile(descriptor, file);
    } catch (IOException e) {
      return false;
    }
  }

  /** None if the process has ended or is another user's, or if this is not Linux. */
  private static List<Path> entries(Path folder, String glob) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
      return ImmutableList.copyOf(entries);
    } catch (IOException | DirectoryIteratorException e) {
      return List.of();
    }
  }
}

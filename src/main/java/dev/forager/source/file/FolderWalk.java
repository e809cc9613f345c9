package dev.forager.source.file;

import dev.forager.storage.LocalNames;
import dev.forager.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/**
 * One pass over folders, which collects each file once, whatever names it has. The local disk is
 * walked with java.nio, which, unlike Hadoop's listing, sees links and inodes.
 */
final class FolderWalk {
  /** HDFS lists a folder at one instant if it has no more entries than this. */
  private static final int REMOTE_PAGE = 1000;

  /** Some disks keep a folder's time only to two seconds. */
  private static final long FOLDER_TIME_MILLIS = 2000;

  private static final Comparator<Name> PREFERRED =
      Comparator.comparing(Name::linked)
          .thenComparing(name -> !name.known())
          .thenComparing(name -> name.file().path());

  private record Name(InputFile file, boolean linked, boolean known) {}

  private final Configuration configuration;
  private final Set<String> knownPaths;
  private final Runnable beforeEachEntry;
  private final long started = System.currentTimeMillis();

  private final Map<LocalEntry.Key, Name> local = new HashMap<>();
  private final Map<String, InputFile> others = new HashMap<>();
  private final Set<String> unfinished = new HashSet<>();
  private final Map<Path, Long> folderTimes = new HashMap<>();
  private final Set<LocalEntry.Key> enclosing = new HashSet<>();
  private boolean mayHaveRaced;

  FolderWalk(Configuration configuration, Set<String> knownPaths, Runnable beforeEachEntry) {
    this.configuration = configuration;
    this.knownPaths = knownPaths;
    this.beforeEachEntry = beforeEachEntry;
  }

  /** The last kind is the index that Hadoop keeps beside an LZO file. */
  static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".") || name.endsWith(".lzo.index");
  }

  static boolean isUnfinished(String name) {
    return name.endsWith(".tmp") || name.endsWith("._COPYING_");
  }

  /** A file that the user named is read whatever its name is. */
  void addNamed(String location) throws IOException {
    Optional<InputFile> file = FileLookup.find(location, configuration);
    if (file.isPresent()) {
      others.put(file.get().path(), file.get());
    } else if (Locations.isLocal(location)) {
      Path folder = Locations.local(location);
      add(folder, LocalEntry.of(folder), false, false);
    } else {
      addRemote(new org.apache.hadoop.fs.Path(location));
    }
  }

  /** Adds what a glob matched a moment ago. */
  void addMatched(String location) throws IOException {
    mayHaveRaced = true;
    if (Locations.isLocal(location)) {
      Path path = Locations.local(location);
      Path folder = Objects.requireNonNullElse(path.getParent(), path);
      addEntry(path, !folder.toRealPath().equals(folder), LocalEntry.of(folder).showsBirths());
    } else {
      addRemoteBelow(new org.apache.hadoop.fs.Path(location));
    }
  }

  Listing listing() {
    return new Listing(
        Stream.concat(local.values().stream().map(Name::file), others.values().stream()).toList(),
        List.copyOf(unfinished));
  }

  /** Whether it is sure that no file was renamed during the walk. */
  boolean wasUndisturbed() throws IOException {
    if (mayHaveRaced) {
      return false;
    }
    for (Map.Entry<Path, Long> folder : folderTimes.entrySet()) {
      if (folder.getValue() > started - FOLDER_TIME_MILLIS
          || folder.getValue() != Files.getLastModifiedTime(folder.getKey()).toMillis()) {
        return false;
      }
    }
    return true;
  }

  private void addRemote(org.apache.hadoop.fs.Path folder) throws IOException {
    FileStatus[] entries = Storage.fileSystem(folder, configuration).listStatus(folder);
    mayHaveRaced |= entries.length >= REMOTE_PAGE;
    for (FileStatus status : entries) {
      beforeEachEntry.run();
      String name = status.getPath().getName();
      if (isHidden(name)) {
        continue;
      }
      if (status.isDirectory()) {
        mayHaveRaced = true;
        addRemoteBelow(status.getPath());
      } else if (isUnfinished(name)) {
        unfinished.add(status.getPath().toString());
      } else {
        others.put(status.getPath().toString(), FileLookup.of(status));
      }
    }
  }

  private void addRemoteBelow(org.apache.hadoop.fs.Path path) throws IOException {
    try {
      addRemote(path);
    } catch (FileNotFoundException e) {
      mayHaveRaced = true;
    }
  }

  private void addEntry(Path path, boolean linked, boolean birthsAreKnown) {
    beforeEachEntry.run();
    try {
      LocalNames.check(path);
      LocalEntry entry = LocalEntry.of(path, LinkOption.NOFOLLOW_LINKS);
      boolean link = entry.kind() == LocalEntry.Kind.LINK;
      add(path, link ? target(path) : entry, linked || link, birthsAreKnown && !link);
    } catch (NoSuchFileException e) {
      mayHaveRaced = true;
    } catch (IOException e) {
      throw Locations.unreadable(Locations.of(path), e);
    }
  }

  private static LocalEntry target(Path link) throws IOException {
    try {
      return LocalEntry.of(link);
    } catch (NoSuchFileException e) {
      throw Files.isSymbolicLink(link) ? new IOException("it is a broken link, not a file.") : e;
    }
  }

  private void add(Path path, LocalEntry entry, boolean linked, boolean birthsAreKnown)
      throws IOException {
    if (entry.kind() == LocalEntry.Kind.FOLDER) {
      addFolder(path, entry, linked);
    } else if (entry.kind() != LocalEntry.Kind.FILE) {
      throw new IOException("it is a pipe, socket or device, not a file.");
    } else if (isUnfinished(path.toString())) {
      unfinished.add(Locations.of(path));
    } else if (entry.key().inode() == 0) {
      others.put(Locations.of(path), entry.file(path, false));
    } else {
      InputFile file = entry.file(path, birthsAreKnown);
      Name name = new Name(file, linked, knownPaths.contains(file.path()));
      local.merge(entry.key(), name, BinaryOperator.minBy(PREFERRED));
    }
  }

  private void addFolder(Path folder, LocalEntry entry, boolean linked) throws IOException {
    if (entry.key().inode() != 0 && !enclosing.add(entry.key())) {
      throw new FileSystemLoopException(folder.toString());
    }
    folderTimes.put(folder, entry.modified());
    try (DirectoryStream<Path> names = Files.newDirectoryStream(folder)) {
      for (Path path : names) {
        if (!isHidden(path.getFileName().toString())) {
          addEntry(path, linked, entry.showsBirths());
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    } finally {
      enclosing.remove(entry.key());
    }
  }
}

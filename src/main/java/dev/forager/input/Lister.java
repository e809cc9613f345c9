package dev.forager.input;

import dev.forager.error.ForagerException;
import dev.forager.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/**
 * Collects files. The local disk is walked with java.nio, which, unlike Hadoop's listing, sees link
 * loops and inodes, and costs one system call a file.
 */
final class Lister {
  private final Configuration configuration;
  private final Map<String, InputFile> files = new HashMap<>();
  private final List<String> unfinished = new ArrayList<>();

  Lister(Configuration configuration) {
    this.configuration = configuration;
  }

  /** The last kind is the index that Hadoop keeps beside an LZO file. */
  static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".") || name.endsWith(".lzo.index");
  }

  static ForagerException missing(String location) {
    return new ForagerException(
        "Cannot read "
            + Locations.shown(location)
            + ": no such file or folder. Correct the LOCATION, or drop the partition.");
  }

  /** A file that the user named is read whatever its name is. */
  void addNamed(String location) {
    find(location)
        .ifPresentOrElse(file -> files.put(file.path(), file), () -> addMatched(location));
  }

  void addMatched(String location) {
    try {
      if (Locations.isLocal(location)) {
        addLocal(Locations.local(location));
      } else {
        addRemote(new org.apache.hadoop.fs.Path(location));
      }
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw missing(location);
    } catch (IOException e) {
      throw Locations.unreadable(location, e);
    }
  }

  Optional<InputFile> find(String location) {
    try {
      if (Locations.isLocal(location)) {
        Path path = Locations.local(location);
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return attributes.isRegularFile() ? Optional.of(file(path, attributes)) : Optional.empty();
      }
      var path = new org.apache.hadoop.fs.Path(location);
      FileStatus status = Storage.fileSystem(path, configuration).getFileStatus(path);
      return status.isFile() ? Optional.of(file(status)) : Optional.empty();
    } catch (FileNotFoundException | NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Locations.unreadable(location, e);
    }
  }

  Listing listing() {
    return new Listing(List.copyOf(files.values()), unfinished);
  }

  private void add(InputFile file) {
    if (file.path().endsWith(".tmp") || file.path().endsWith("._COPYING_")) {
      unfinished.add(file.path());
    } else {
      files.put(file.path(), file);
    }
  }

  private void addRemote(org.apache.hadoop.fs.Path folder) throws IOException {
    for (FileStatus status : Storage.fileSystem(folder, configuration).listStatus(folder)) {
      if (isHidden(status.getPath().getName())) {
        continue;
      }
      if (status.isDirectory()) {
        addRemote(status.getPath());
      } else {
        add(file(status));
      }
    }
  }

  private void addLocal(Path root) throws IOException {
    Files.walkFileTree(
        root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new LocalWalk(root));
  }

  private static InputFile file(FileStatus status) {
    return new InputFile(
        status.getPath().toString(), status.getLen(), status.getModificationTime(), 0);
  }

  private static InputFile file(Path path, BasicFileAttributes attributes) {
    return new InputFile(
        Locations.of(path),
        attributes.size(),
        attributes.lastModifiedTime().toMillis(),
        Objects.hashCode(attributes.fileKey()));
  }

  private final class LocalWalk extends SimpleFileVisitor<Path> {
    private final Path root;

    LocalWalk(Path root) {
      this.root = root;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return isIgnored(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
      if (isIgnored(path)) {
        return FileVisitResult.CONTINUE;
      }
      if (!attributes.isRegularFile()) {
        String kind = attributes.isSymbolicLink() ? "a broken link" : "a pipe, socket or device";
        throw Locations.unreadable(
            Locations.of(path), new IOException("it is " + kind + ", not a file."));
      }
      add(file(path, attributes));
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException cause) throws IOException {
      if (path.equals(root)) {
        throw cause;
      }
      if (isIgnored(path)) {
        return FileVisitResult.CONTINUE;
      }
      throw Locations.unreadable(Locations.of(path), cause);
    }

    private boolean isIgnored(Path path) {
      return !path.equals(root) && isHidden(path.getFileName().toString());
    }
  }
}

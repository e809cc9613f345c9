package dev.forager.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/**
 * Hadoop's glob syntax over a walk of our own, because Hadoop's walk fails on a name with a colon.
 */
final class Glob {
  private final FileSystem files;

  Glob(FileSystem files) {
    this.files = files;
  }

  List<FileStatus> matches(Path pattern) throws IOException {
    Optional<FileStatus> literal = status(pattern);
    if (literal.isPresent()) {
      return List.of(literal.get());
    }
    Path root = new Path(pattern.toUri().getScheme(), pattern.toUri().getAuthority(), "/");
    Set<FileStatus> found = new TreeSet<>();
    for (String alternative : GlobExpander.expand(pattern.toUri().getPath())) {
      walk(root, List.of(alternative.substring(1).split("/")), found);
    }
    return List.copyOf(found);
  }

  private void walk(Path folder, List<String> steps, Set<FileStatus> found) throws IOException {
    for (FileStatus match : step(folder, steps.get(0))) {
      if (steps.size() == 1) {
        found.add(match);
      } else if (match.isDirectory()) {
        walk(match.getPath(), steps.subList(1, steps.size()), found);
      }
    }
  }

  private List<FileStatus> step(Path folder, String name) throws IOException {
    GlobFilter filter = new GlobFilter(name);
    return filter.hasPattern()
        ? matches(folder, filter)
        : status(Storage.child(folder, name.replaceAll("\\\\(.)", "$1"))).stream().toList();
  }

  /** Hadoop's listing of the local disk leaves out a file whose name it cannot spell. */
  private List<FileStatus> matches(Path folder, GlobFilter filter) throws IOException {
    if (!(files instanceof LocalDisk disk)) {
      return List.of(files.listStatus(folder, filter));
    }
    List<FileStatus> found = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> entries =
        Files.newDirectoryStream(disk.pathToFile(folder).toPath())) {
      for (java.nio.file.Path entry : entries) {
        Path path = Storage.child(folder, entry.getFileName().toString());
        if (filter.accept(path)) {
          LocalNames.check(entry);
          status(path).ifPresent(found::add);
        }
      }
    }
    return List.copyOf(found);
  }

  private Optional<FileStatus> status(Path path) throws IOException {
    try {
      return Optional.of(files.getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }
}

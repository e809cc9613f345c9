package dev.forager.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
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
        ? List.of(files.listStatus(folder, filter))
        : status(Storage.child(folder, name.replaceAll("\\\\(.)", "$1"))).stream().toList();
  }

  private Optional<FileStatus> status(Path path) throws IOException {
    try {
      return Optional.of(files.getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }
}

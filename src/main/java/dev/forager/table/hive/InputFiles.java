package dev.forager.table.hive;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.table.hive.journal.TableFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The files that a {@code LOAD DATA} names, found and checked. */
record InputFiles(List<Path> files, List<Path> unfinished) {
  /** Takes the folder that they go to, which may be missing. */
  static InputFiles find(
      LoadDataRunner load, Path destination, Disk disk, Configuration configuration)
      throws IOException {
    Path pattern =
        new Path(
            load.transfer() == LoadDataRunner.Transfer.COPY
                ? Storage.qualifyLocal(load.path(), configuration)
                : Storage.qualify(load.path(), configuration));
    SortedSet<FileStatus> found = new TreeSet<>();
    boolean sawHidden = false;
    for (FileStatus match : Storage.glob(pattern, configuration)) {
      // A folder that is named outright may be hidden: only the files' names reach the table.
      boolean named = match.getPath().toUri().getPath().equals(pattern.toUri().getPath());
      if (Storage.isHidden(match.getPath().getName()) && !(named && match.isDirectory())) {
        sawHidden = true;
      } else if (match.isDirectory()) {
        found.addAll(TableFolder.visibleFiles(disk, match.getPath()).values());
      } else {
        found.add(match);
      }
    }
    Path realDestination =
        disk.status(destination).isPresent() ? disk.real(destination) : destination;
    List<Path> files = new ArrayList<>();
    List<Path> unfinished = new ArrayList<>();
    for (FileStatus file : found) {
      Path path = file.getPath();
      if (path.getName().endsWith(".tmp") || path.getName().endsWith("._COPYING_")) {
        unfinished.add(path);
        continue;
      }
      if (file.isDirectory()) {
        throw refusal(load, path, "it is a link to a folder. Name that folder itself.");
      }
      if (TableFolder.isWithin(disk.real(path), realDestination)
          || TableFolder.isWithin(disk.real(path.getParent()), realDestination)) {
        throw refusal(
            load,
            path,
            "it is already in the folder that it would be loaded into. To register a folder, use ALTER TABLE ADD PARTITION.");
      }
      FileSignature.check(Storage.fileSystem(path, configuration), file, load.target());
      files.add(path);
    }
    if (files.isEmpty()) {
      throw refusal(
          load,
          pattern,
          !unfinished.isEmpty()
              ? "files named *.tmp or *._COPYING_ count as still being written. Wait, or rename them."
              : sawHidden
                  ? "a file whose name starts with _ or . is hidden, and would never be read. Rename it."
                  : "no file matches it, other than hidden ones (_* and .*).");
    }
    return new InputFiles(files, unfinished);
  }

  private static ForagerException refusal(LoadDataRunner load, Path path, String reason) {
    return new ForagerException(
        "Cannot load %s into %s: %s"
            .formatted(Printable.of(path.toString()), load.target().name(), reason));
  }
}

package dev.forager.session.state;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** The jars and files that a script has added, as local paths. Remote ones are fetched. */
final class Resources {
  private final Set<String> jars = new LinkedHashSet<>();
  private final Set<String> files = new LinkedHashSet<>();
  private final Set<String> seenJars = new LinkedHashSet<>();
  private final LocalScratch scratch;

  Resources(LocalScratch scratch) {
    this.scratch = scratch;
  }

  /** Returns whether the path names any jar. A missing one matters only when a class is missing. */
  boolean addJars(String path, Configuration configuration) {
    if (!seenJars.add(path)) {
      return true;
    }
    List<String> found = find(path, configuration);
    jars.addAll(found);
    return !found.isEmpty();
  }

  void addFiles(String path, Configuration configuration) {
    List<String> found = find(path, configuration);
    if (found.isEmpty()) {
      throw new ForagerException("Cannot add the file " + Printable.of(path) + ": it is missing.");
    }
    for (String file : found) {
      // Scripts find a file by its name alone, so the later one wins.
      files.removeIf(added -> new File(added).getName().equals(new File(file).getName()));
      files.add(file);
    }
  }

  List<String> jars() {
    return List.copyOf(jars);
  }

  List<String> files() {
    return List.copyOf(files);
  }

  private List<String> find(String path, Configuration configuration) {
    try {
      List<String> local = new ArrayList<>();
      for (FileStatus found :
          Storage.glob(new Path(Storage.qualifyLocal(path, configuration)), configuration)) {
        Path file = found.getPath();
        local.add(
            "file".equals(file.toUri().getScheme())
                ? file.toUri().getPath()
                : download(file, configuration));
      }
      return local;
    } catch (IOException e) {
      throw new ForagerException("Cannot add " + Printable.of(path) + ": " + e.getMessage(), e);
    }
  }

  private String download(Path file, Configuration configuration) throws IOException {
    File copy = scratch.folder().resolve(file.getName()).toFile();
    FileUtil.copy(Storage.fileSystem(file, configuration), file, copy, false, configuration);
    return copy.toString();
  }
}

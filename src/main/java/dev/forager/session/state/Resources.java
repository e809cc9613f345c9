package dev.forager.session.state;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.ddl.Ddl;
import dev.forager.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** The jars and files that a script has added, as local paths. Remote ones are fetched. */
final class Resources {
  private final Set<String> jars = new LinkedHashSet<>();
  private final Set<String> files = new LinkedHashSet<>();

  /** What each path that was added came to. */
  private final Map<Ddl.Resource, List<String>> added = new HashMap<>();

  private final LocalScratch scratch;

  Resources(LocalScratch scratch) {
    this.scratch = scratch;
  }

  /** Returns whether the path names any jar. A missing one matters only when a class is missing. */
  boolean addJars(String path, Configuration configuration) {
    Ddl.Resource resource = qualified(Ddl.Resource.Type.JAR, path, configuration);
    if (added.containsKey(resource)) {
      return true;
    }
    List<String> found = find(path, configuration);
    added.put(resource, found);
    jars.addAll(found);
    return !found.isEmpty();
  }

  void addFiles(String path, Configuration configuration) {
    List<String> found = find(path, configuration);
    if (found.isEmpty()) {
      throw new ForagerException("Cannot add the file " + Printable.of(path) + ": it is missing.");
    }
    added.put(qualified(Ddl.Resource.Type.FILE, path, configuration), found);
    for (String file : found) {
      // Scripts find a file by its name alone, so the later one wins.
      files.removeIf(added -> new File(added).getName().equals(new File(file).getName()));
      files.add(file);
    }
  }

  void delete(Ddl.Resource.Type type, List<String> paths, Configuration configuration) {
    Set<String> local = type == Ddl.Resource.Type.JAR ? jars : files;
    if (paths.isEmpty()) {
      local.clear();
    }
    for (String path : paths) {
      Ddl.Resource resource = qualified(type, path, configuration);
      added
          .getOrDefault(resource, List.of(new Path(resource.path()).toUri().getPath()))
          .forEach(local::remove);
    }
    added
        .entrySet()
        .removeIf(each -> each.getKey().type() == type && !local.containsAll(each.getValue()));
  }

  private static Ddl.Resource qualified(
      Ddl.Resource.Type type, String path, Configuration configuration) {
    return new Ddl.Resource(type, Storage.qualifyLocal(path, configuration));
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

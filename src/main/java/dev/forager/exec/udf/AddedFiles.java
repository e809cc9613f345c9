package dev.forager.exec.udf;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets functions find the files of {@code ADD FILE}. Hive puts them in a task's working folder,
 * which a JVM cannot change, so here they are class path resources, and their names stand for their
 * paths in arguments.
 */
final class AddedFiles extends ClassLoader {
  private final List<String> paths;

  AddedFiles(List<String> paths, ClassLoader parent) {
    super(parent);
    this.paths = paths;
  }

  /** The path of the added file called {@code name} or {@code ./name}; the last added wins. */
  Optional<String> pathOf(String name) {
    String bare = name.startsWith("./") ? name.substring(2) : name;
    return paths.stream()
        .filter(path -> new File(path).getName().equals(bare))
        .reduce((earlier, later) -> later);
  }

  @Override
  protected @Nullable URL findResource(String name) {
    try {
      Optional<String> path = pathOf(name);
      return path.isPresent() ? Path.of(path.get()).toUri().toURL() : null;
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.forager.task;

import com.google.common.base.Throwables;
import dev.forager.error.ForagerException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Runs work with the jars of {@code ADD JAR} on the thread's context class loader. */
public final class UserCode {
  /** Work that may load the user's classes. */
  @FunctionalInterface
  public interface Work<T> {
    T run() throws IOException;
  }

  private UserCode() {}

  /** Work on a worker, which gets the load with all that its driver sent. */
  @FunctionalInterface
  interface Step<T> {
    T run(Load whole) throws IOException;
  }

  static <T> T with(Load load, Step<T> step) {
    // Hadoop finds the file system that holds the cache through the context class loader.
    try (DistributedCache cache = with(List.of(), () -> DistributedCache.open(load))) {
      return with(cache.load().query().environment().jars(), () -> run(step, cache.load()));
    }
  }

  /** Reading names its own files when it fails, so what is left here is writing. */
  private static <T> T run(Step<T> step, Load load) {
    try {
      return step.run(load);
    } catch (IOException e) {
      if (Throwables.getRootCause(e) instanceof OutOfMemoryError wrapped) {
        throw wrapped;
      }
      throw new ForagerException(
          "Cannot write the load's files: %s\nThey go to %s, and rows that wait for their partition to %s."
              .formatted(e.getMessage(), load.home(), System.getProperty("java.io.tmpdir")),
          e);
    }
  }

  public static <T> T with(List<String> jars, Work<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    ClassLoader own = UserCode.class.getClassLoader();
    try (URLClassLoader loader = new URLClassLoader(urls(jars), own)) {
      // Hadoop caches classes by loader, so a new one without need would only slow it down.
      thread.setContextClassLoader(jars.isEmpty() ? own : loader);
      return work.run();
    } catch (IOException e) {
      throw new ForagerException("Cannot read or write a file: " + e.getMessage(), e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static URL[] urls(List<String> jars) throws IOException {
    URL[] urls = new URL[jars.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = Path.of(jars.get(i)).toUri().toURL();
    }
    return urls;
  }
}

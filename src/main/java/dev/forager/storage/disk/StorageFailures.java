package dev.forager.storage.disk;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Turns a file system's failures into messages for the user. */
public final class StorageFailures {
  public interface Work<T> {
    T run() throws IOException;
  }

  public interface Action {
    void run() throws IOException;
  }

  private StorageFailures() {}

  /** Takes what is tried, such as {@code load default.t}. */
  public static <T> T getting(String action, Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw new ForagerException("Cannot " + action + ": " + reason(e), e);
    }
  }

  public static void doing(String action, Action work) {
    getting(
        action,
        () -> {
          work.run();
          return true;
        });
  }

  /** One sentence. Java's own message is often a bare path, and HDFS adds a stack trace to its. */
  public static String reason(Exception e) {
    String text =
        Objects.requireNonNullElse(e.getMessage(), e.toString()).lines().findFirst().orElse("");
    if (e instanceof FileSystemException bare && bare.getReason() == null) {
      text +=
          e instanceof AccessDeniedException
              ? ": Permission denied"
              : e instanceof NoSuchFileException
                  ? ": No such file or folder"
                  : ": " + e.getClass().getSimpleName();
    }
    return Printable.of(text) + (text.endsWith(".") ? "" : ".");
  }
}

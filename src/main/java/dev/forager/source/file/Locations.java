package dev.forager.source.file;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** How full paths are spelled for the local disk and for people. */
public final class Locations {
  private static final String LOCAL = "file:";

  private Locations() {}

  /** The path for messages: without {@code file:}, and safe to print. */
  public static String shown(String path) {
    return Printable.of(isLocal(path) ? path.substring(LOCAL.length()) : path);
  }

  static boolean isLocal(String path) {
    return path.startsWith(LOCAL);
  }

  static Path local(String path) throws IOException {
    try {
      return Path.of(path.substring(LOCAL.length()));
    } catch (InvalidPathException e) {
      throw new IOException("its name needs a UTF-8 locale, such as LC_ALL=C.UTF-8", e);
    }
  }

  static String of(Path local) {
    return LOCAL + local;
  }

  static ForagerException unreadable(String path, Throwable cause) {
    return new ForagerException("Cannot read " + shown(path) + ": " + reason(cause), cause);
  }

  /** The first line of a library's message, which may quote a file's bytes. */
  public static String detail(Throwable cause) {
    String message = Objects.requireNonNullElse(cause.getMessage(), "");
    return Printable.of(message.lines().findFirst().orElse(cause.getClass().getSimpleName()));
  }

  private static String reason(Throwable cause) {
    if (cause instanceof NoSuchFileException || cause instanceof FileNotFoundException) {
      return "it does not exist, or it was moved during the load.";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied.";
    }
    if (cause instanceof FileSystemLoopException) {
      return "it is a link to a folder above it. Remove the link.";
    }
    return detail(cause);
  }
}

package dev.forager.storage.disk;

import dev.forager.storage.Storage;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Follows and finds symbolic links on a local disk. */
final class Links {
  /** Linux gives up on a path after as many. */
  private static final int MOST_LINKS = 40;

  private Links() {}

  /** See {@link Disk#route}. */
  static List<Path> route(Path path) throws IOException {
    List<Path> stops = new ArrayList<>();
    java.nio.file.Path end = follow(LocalFiles.local(path), stops);
    stops.add(hadoop(end));
    return stops;
  }

  private static java.nio.file.Path follow(java.nio.file.Path path, List<Path> links)
      throws IOException {
    java.nio.file.Path at = path.getRoot();
    for (java.nio.file.Path name : path) {
      at = at.resolve(name).normalize();
      if (links.size() < MOST_LINKS && Files.isSymbolicLink(at)) {
        links.add(hadoop(at));
        at = follow(at.resolveSibling(Files.readSymbolicLink(at)), links);
      }
    }
    return at;
  }

  /** See {@link Disk#links}. */
  static List<Path> below(Path folder) throws IOException {
    List<Path> links = new ArrayList<>();
    collect(LocalFiles.local(folder), links);
    return links;
  }

  private static void collect(java.nio.file.Path folder, List<Path> links) throws IOException {
    try (DirectoryStream<java.nio.file.Path> children = Files.newDirectoryStream(folder)) {
      for (java.nio.file.Path child : children) {
        if (Storage.isHidden(child.getFileName().toString())) {
          continue;
        }
        if (Files.isSymbolicLink(child)) {
          links.add(hadoop(child));
        } else if (Files.isDirectory(child)) {
          collect(child, links);
        }
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      // A file, or a folder that has gone, holds no links.
    }
  }

  private static Path hadoop(java.nio.file.Path path) {
    return new Path("file", null, path.toString());
  }
}

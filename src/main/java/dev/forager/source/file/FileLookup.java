package dev.forager.source.file;

import dev.forager.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;

/** Looks at single files and folders, outside a table's listing. */
public final class FileLookup {
  private FileLookup() {}

  /** The file at this path as it is now, if there is one. */
  public static Optional<InputFile> find(String location, Configuration configuration) {
    try {
      if (Locations.isLocal(location)) {
        Path path = Locations.local(location);
        LocalEntry entry = LocalEntry.of(path);
        return entry.kind() == LocalEntry.Kind.FILE
            ? Optional.of(entry.file(path, LocalEntry.of(path.resolveSibling(".")).showsBirths()))
            : Optional.empty();
      }
      var path = new org.apache.hadoop.fs.Path(location);
      FileStatus status = Storage.fileSystem(path, configuration).getFileStatus(path);
      return status.isFile() ? Optional.of(of(status)) : Optional.empty();
    } catch (FileNotFoundException | NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Locations.unreadable(location, e);
    }
  }

  /** The path with every link in it followed, or as it is if it leads nowhere. */
  public static String target(String location) {
    try {
      return Locations.isLocal(location)
          ? Locations.of(Locations.local(location).toRealPath())
          : location;
    } catch (IOException e) {
      return location;
    }
  }

  /**
   * The visible files in the folder of a path, and none if that cannot be listed: a user may be
   * allowed to read a log and not its folder.
   */
  public static List<InputFile> beside(
      String location, Predicate<String> wantedPath, Configuration configuration) {
    try {
      List<InputFile> files = new ArrayList<>();
      if (Locations.isLocal(location)) {
        addLocal(Locations.local(location).resolveSibling(".").normalize(), wantedPath, files);
      } else {
        var folder = new org.apache.hadoop.fs.Path(location).getParent();
        for (FileStatus status : Storage.fileSystem(folder, configuration).listStatus(folder)) {
          if (status.isFile() && wantedPath.test(status.getPath().toString())) {
            files.add(of(status));
          }
        }
      }
      files.removeIf(
          file -> FolderWalk.isHidden(file.name()) || FolderWalk.isUnfinished(file.name()));
      return List.copyOf(files);
    } catch (FileNotFoundException
        | NoSuchFileException
        | AccessDeniedException
        | AccessControlException e) {
      return List.of();
    } catch (IOException e) {
      throw Locations.unreadable(location, e);
    }
  }

  private static void addLocal(Path folder, Predicate<String> wantedPath, List<InputFile> files)
      throws IOException {
    boolean birthsAreKnown = LocalEntry.of(folder).showsBirths();
    try (DirectoryStream<Path> names =
        Files.newDirectoryStream(folder, path -> wantedPath.test(Locations.of(path)))) {
      for (Path path : names) {
        try {
          LocalEntry entry = LocalEntry.of(path, LinkOption.NOFOLLOW_LINKS);
          if (entry.kind() == LocalEntry.Kind.FILE) {
            files.add(entry.file(path, birthsAreKnown));
          }
        } catch (NoSuchFileException e) {
          // It has just gone, and so is no longer beside the file.
        }
      }
    }
  }

  /** HDFS never gives a file's number to another, so any time will do for its birth. */
  static InputFile of(FileStatus status) {
    long inode = status instanceof HdfsFileStatus hdfs ? hdfs.getFileId() : 0;
    return new InputFile(
        status.getPath().toString(),
        status.getLen(),
        status.getModificationTime(),
        inode,
        inode == 0 ? 0 : 1);
  }
}

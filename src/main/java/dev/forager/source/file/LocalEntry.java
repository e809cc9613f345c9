package dev.forager.source.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;

/** What one system call tells of a local path. */
record LocalEntry(Kind kind, Key key, long length, long modified, long created) {
  private static final String ATTRIBUTES =
      "unix:isRegularFile,isDirectory,isSymbolicLink,dev,ino,size,lastModifiedTime,creationTime";

  enum Kind {
    FILE,
    FOLDER,
    LINK,
    OTHER
  }

  /** Equal for all names of one file. */
  record Key(long device, long inode) {}

  static LocalEntry of(Path path, LinkOption... options) throws IOException {
    Map<String, Object> found = Files.readAttributes(path, ATTRIBUTES, options);
    return new LocalEntry(
        kind(found),
        new Key(number(found, "dev"), number(found, "ino")),
        number(found, "size"),
        time(found, "lastModifiedTime"),
        time(found, "creationTime"));
  }

  /**
   * Where the JDK or the disk has no time of birth, the time of the last change is given for it. A
   * folder that has changed since it was made shows that this is not so here.
   */
  boolean showsBirths() {
    return created != modified;
  }

  InputFile file(Path path, boolean birthsAreKnown) {
    long born = birthsAreKnown || showsBirths() ? created : 0;
    return new InputFile(Locations.of(path), length, modified, key.inode, born);
  }

  private static Kind kind(Map<String, Object> found) {
    if (Boolean.TRUE.equals(found.get("isRegularFile"))) {
      return Kind.FILE;
    }
    if (Boolean.TRUE.equals(found.get("isDirectory"))) {
      return Kind.FOLDER;
    }
    return Boolean.TRUE.equals(found.get("isSymbolicLink")) ? Kind.LINK : Kind.OTHER;
  }

  private static long number(Map<String, Object> found, String name) {
    return (Long) Objects.requireNonNull(found.get(name));
  }

  private static long time(Map<String, Object> found, String name) {
    return ((FileTime) Objects.requireNonNull(found.get(name))).toMillis();
  }
}

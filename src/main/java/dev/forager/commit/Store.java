package dev.forager.commit;

import dev.forager.error.ForagerException;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The kinds of file system that can make a whole file appear only if its name is free. */
enum Store {
  /** By a hard link. */
  LOCAL,
  /** By a rename, which never overwrites there. */
  HDFS,
  /** By a conditional create. A rename there is a copy and a delete. */
  GCS;

  static Optional<Store> find(Path path) {
    return switch (String.valueOf(path.toUri().getScheme()).toLowerCase(Locale.ROOT)) {
      case "file" -> Optional.of(LOCAL);
      case "hdfs" -> Optional.of(HDFS);
      case "gs" -> Optional.of(GCS);
      default -> Optional.empty();
    };
  }

  static Store of(Path path) {
    return find(path)
        .orElseThrow(
            () ->
                new ForagerException(
                    "Cannot write to "
                        + path
                        + ": a commit needs to create a file atomically and only if it is absent,"
                        + " and Forager cannot rely on this file system for that, so loads at the"
                        + " same time could lose rows. Use a location on a local disk, hdfs:// or"
                        + " gs://."));
  }

  boolean renamesAtomically() {
    return this != GCS;
  }

  boolean hasPermissions() {
    return this != GCS;
  }
}

package dev.forager.storage.disk;

import com.google.common.net.InetAddresses;
import dev.forager.error.ForagerException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The kinds of file system that can make a whole file appear only if its name is free. */
public enum Store {
  /** By a hard link. */
  LOCAL,
  /** By a rename, which never overwrites there. */
  HDFS,
  /** By a conditional create. A rename there is a copy and a delete. */
  GCS;

  private static final int NAME_NODE_PORT = 8020;

  public static Optional<Store> find(Path path) {
    return switch (String.valueOf(path.toUri().getScheme()).toLowerCase(Locale.ROOT)) {
      case "file" -> Optional.of(LOCAL);
      case "hdfs" -> Optional.of(HDFS);
      case "gs" -> Optional.of(GCS);
      default -> Optional.empty();
    };
  }

  public static Store of(Path path) {
    return find(path)
        .orElseThrow(() ->
            new ForagerException(
                "Cannot write to "
                    + path
                    + ": a commit needs to create a file atomically and only if it is absent,"
                    + " and Forager cannot rely on this file system for that, so loads at the"
                    + " same time could lose rows. Use a location on a local disk, hdfs:// or"
                    + " gs://."));
  }

  /** For comparing only. A name node is written with or without its port, by name or by address. */
  static Path respelled(Path path) {
    URI uri = path.toUri();
    if (!find(path).equals(Optional.of(HDFS)) || uri.getHost() == null) {
      return path;
    }
    InetSocketAddress node =
        new InetSocketAddress(uri.getHost(), uri.getPort() < 0 ? NAME_NODE_PORT : uri.getPort());
    String host =
        node.isUnresolved() ? uri.getHost() : InetAddresses.toUriString(node.getAddress());
    return new Path("hdfs", host + ":" + node.getPort(), uri.getPath());
  }

  public boolean renamesAtomically() {
    return this != GCS;
  }

  public boolean hasPermissions() {
    return this != GCS;
  }
}

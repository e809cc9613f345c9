package dev.forager.storage;

import com.google.common.hash.Hashing;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes Hadoop's configuration, file systems and paths. */
public final class Storage {
  private static final URI LOCAL = URI.create("file:///");
  private static final Pattern HAS_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/");

  /** A new configuration parses Hadoop's XML files, and a copy does not. Nothing is set in it. */
  private static final Configuration DEFAULTS = defaults();

  private Storage() {}

  /** After a site file fails to parse, Hadoop would go on without it. */
  private static synchronized Configuration copyOfDefaults() {
    try {
      return new Configuration(DEFAULTS);
    } catch (RuntimeException e) {
      DEFAULTS.reloadConfiguration();
      throw e;
    }
  }

  private static Configuration defaults() {
    Configuration defaults = new Configuration();
    defaults.setClassLoader(Storage.class.getClassLoader());
    return defaults;
  }

  /** Hadoop's defaults and the site files on the class path, under the given settings. */
  public static Configuration configuration(Settings settings) {
    Configuration configuration = copyOfDefaults();
    configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    settings.values().forEach(configuration::set);
    // Libraries look file systems up themselves, and a runner may have cached Hadoop's own.
    configuration.set("fs.file.impl", LocalDisk.class.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    if ("kerberos".equalsIgnoreCase(configuration.getTrimmed("hadoop.security.authentication"))
        && !UserGroupInformation.isSecurityEnabled()) {
      UserGroupInformation.setConfiguration(configuration);
    }
    return configuration;
  }

  /** The file system that holds the path. It may be shared, so it must not be closed. */
  public static FileSystem fileSystem(Path path, Configuration configuration) {
    try {
      if (!isLocal(path, configuration)) {
        return path.getFileSystem(configuration);
      }
      // Hadoop's own look-up would load every file system on the class path, and log the user in.
      LocalDisk disk = new LocalDisk();
      disk.setConf(configuration);
      disk.initialize(LOCAL, configuration);
      return disk;
    } catch (IOException | IllegalArgumentException e) {
      throw new ForagerException(
          "Cannot reach the file system of " + path + ": " + e.getMessage(), e);
    }
  }

  /** The full form of a path that a user wrote. Without a scheme it is on the default system. */
  public static String qualify(String userPath, Configuration configuration) {
    Path path = parse(userPath);
    URI uri = path.toUri();
    if (uri.getAuthority() != null && uri.getScheme() != null && !isLocal(path, configuration)) {
      return path.toString();
    }
    try {
      return fileSystem(path, configuration).makeQualified(path).toString();
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "Cannot use the path '"
              + Printable.of(userPath)
              + "': write a local path as /folder/file or file:///folder/file.");
    }
  }

  /** As {@link #qualify}, but a path without a scheme is on the local disk. */
  public static String qualifyLocal(String userPath, Configuration configuration) {
    Path path = parse(userPath);
    Path here = new Path("file", null, System.getProperty("user.dir"));
    return qualify(
        path.toUri().getScheme() == null ? new Path(here, path).toString() : userPath,
        configuration);
  }

  /** A path below a folder. Unlike {@code new Path(folder, name)}, the name may hold a colon. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, name));
  }

  /**
   * The files and folders that a full path or a Hadoop glob names, sorted. A path that exists is
   * taken as it is written. Unlike Hadoop's own matching, this takes names with colons.
   */
  public static List<FileStatus> glob(Path pattern, Configuration configuration)
      throws IOException {
    return new Glob(fileSystem(pattern, configuration)).matches(pattern);
  }

  private static boolean isLocal(Path path, Configuration configuration) {
    String scheme = path.toUri().getScheme();
    return "file"
        .equals(scheme == null ? FileSystem.getDefaultUri(configuration).getScheme() : scheme);
  }

  private static Path parse(String userPath) {
    try {
      return HAS_SCHEME.matcher(userPath).lookingAt()
          ? new Path(userPath)
          : new Path(null, null, userPath);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "Cannot use the path '" + Printable.of(userPath) + "': " + e.getMessage());
    }
  }

  /** Whether readers of a table's folder pass over a file or folder of this name. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** A name that is safe in a path, for any text. */
  public static String digest(String text) {
    return Hashing.sha256().hashString(text, StandardCharsets.UTF_8).toString();
  }
}

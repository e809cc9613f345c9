package dev.forager.catalog.embedded;

import dev.forager.plan.Settings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.thrift.TException;

/**
 * The database of a new warehouse. Creating Hive's schema takes seconds, so the build does it once,
 * through {@link #main}, and a new warehouse unpacks the result.
 */
public final class EmptyDatabase {
  private static final String ARCHIVE = "dev/forager/catalog/embedded/empty-metastore.zip";

  /** A root that holds no files. Opening the warehouse replaces it, as after a move. */
  private static final String NO_ROOT = "file:/new-warehouse";

  private EmptyDatabase() {}

  /** Writes the archive into the class folder that the one argument names, unless it is there. */
  public static void main(String[] arguments) throws IOException {
    Path archive = Path.of(arguments[0], ARCHIVE);
    if (Files.exists(archive)) {
      return;
    }
    LogManager.getLogManager().reset();
    Path scratch = Files.createTempDirectory(Path.of(arguments[0]).getParent(), "metastore");
    try {
      create(scratch.resolve("db"));
      zip(scratch.resolve("db"), scratch.resolve("zip"));
      Files.move(scratch.resolve("zip"), archive, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
  }

  static void copyTo(Path folder) throws IOException {
    try (InputStream archive = EmptyDatabase.class.getResourceAsStream("/" + ARCHIVE)) {
      if (archive == null) {
        // The classes were compiled without the rest of the build, as an IDE does.
        create(folder);
      } else {
        unzip(archive, folder);
      }
    }
  }

  private static void create(Path folder) throws IOException {
    DerbyDatabase database = new DerbyDatabase(folder.toAbsolutePath());
    Configuration configuration = EmbeddedSettings.of(database, NO_ROOT, Settings.NONE);
    MetastoreConf.setBoolVar(configuration, ConfVars.AUTO_CREATE_ALL, true);
    try {
      database.create();
      EmbeddedStore.createSchema(configuration);
      database.shutDown();
    } catch (SQLException | TException e) {
      throw new IOException(e);
    }
  }

  private static void zip(Path folder, Path archive) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive));
        Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        zip.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
        Files.copy(file, zip);
      }
    }
  }

  private static void unzip(InputStream archive, Path folder) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        PathUtils.createParentDirectories(file);
        Files.copy(zip, file);
      }
    }
  }
}

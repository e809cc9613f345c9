package dev.forager.table.hive;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A warehouse that commit be7a7ba wrote. The script beside it says what it holds. */
public final class FirstFormat {
  private FirstFormat() {}

  /** Makes the folder {@code warehouse} in the one given. */
  public static void unpack(Path folder) throws IOException {
    try (var archive = new TarArchiveInputStream(new GZIPInputStream(open("warehouse.tar.gz")))) {
      for (TarArchiveEntry entry; (entry = archive.getNextEntry()) != null; ) {
        Path path = folder.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(path);
        } else {
          Files.copy(archive, path);
          Files.setLastModifiedTime(path, entry.getLastModifiedTime());
        }
      }
    }
  }

  public static String script(String name) throws IOException {
    try (InputStream in = open(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static InputStream open(String name) {
    return FirstFormat.class.getResourceAsStream("format-1/" + name);
  }
}

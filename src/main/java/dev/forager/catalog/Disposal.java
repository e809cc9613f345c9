package dev.forager.catalog;

import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.hive.metastore.api.Table;

/** What becomes of the files that a statement removes. */
public enum Disposal {
  /** They go to the trash, if their file system keeps one. */
  TRASH,
  PURGE;

  /** As Hive does, a table can opt out of the trash by either of two properties. */
  public Disposal in(Table table) {
    Map<String, String> properties = Objects.requireNonNullElse(table.getParameters(), Map.of());
    return Stream.of("auto.purge", "skip.trash")
            .map(properties::get)
            .anyMatch(Boolean::parseBoolean)
        ? PURGE
        : this;
  }

  void removeFolder(Table dropped, Configuration configuration) {
    Path folder = new Path(dropped.getSd().getLocation());
    FileSystem files = Storage.fileSystem(folder, configuration);
    try {
      if (files.exists(folder)
          && (this == PURGE || !Trash.moveToAppropriateTrash(files, folder, configuration))
          && !files.delete(folder, true)) {
        throw new IOException("the file system refused");
      }
    } catch (IOException e) {
      throw Failures.cannot("delete " + folder + ", whose table was dropped", e);
    }
  }
}

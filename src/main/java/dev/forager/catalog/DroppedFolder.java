package dev.forager.catalog;

import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.Storage;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.hive.metastore.api.Table;

/** The folder of a managed table that the metastore has dropped. */
final class DroppedFolder {
  private DroppedFolder() {}

  static void remove(Table dropped, Disposal disposal, Configuration configuration) {
    Path folder = new Path(dropped.getSd().getLocation());
    FileSystem files = Storage.fileSystem(folder, configuration);
    try {
      if (files.exists(folder)
          && (disposal == Disposal.PURGE
              || !Trash.moveToAppropriateTrash(files, folder, configuration))
          && !files.delete(folder, true)) {
        throw new IOException("the file system refused");
      }
    } catch (IOException e) {
      throw MetastoreFailures.cannot("delete " + folder + ", whose table was dropped", e);
    }
  }
}

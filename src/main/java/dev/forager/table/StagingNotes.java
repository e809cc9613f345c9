package dev.forager.table;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.HadoopDisk;
import dev.forager.storage.disk.StorageFailures;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Texts that a driver and its workers leave for each other in a staging folder. */
public final class StagingNotes {
  private StagingNotes() {}

  /** Leaves a text in a staging folder, whole, in the place of any other of that name. */
  public static void put(String folder, String name, String text, Configuration configuration) {
    Disk disk = new HadoopDisk(configuration);
    Path parent = new Path(folder);
    StorageFailures.doing(
        "leave a note in " + folder,
        () -> {
          Path draft = new Path(parent, "_" + UUID.randomUUID());
          FolderPermissions access =
              FolderPermissions.of(
                  disk.status(parent).orElseThrow(() -> new IOException("it is gone")));
          access.write(disk, draft, text.getBytes(StandardCharsets.UTF_8));
          disk.replace(draft, noteFile(parent, name));
        });
  }

  public static Optional<String> get(String folder, String name, Configuration configuration) {
    return StorageFailures.getting(
            "read a note in " + folder,
            () -> new HadoopDisk(configuration).read(noteFile(new Path(folder), name)))
        .map(bytes -> new String(bytes, StandardCharsets.UTF_8));
  }

  private static Path noteFile(Path folder, String name) {
    return new Path(folder, "_note-" + Storage.digest(name));
  }
}

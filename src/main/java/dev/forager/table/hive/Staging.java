package dev.forager.table.hive;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The folder that one load's tasks write into. The driver keeps it open while the pipeline runs,
 * which tells others that the load is alive. Any thread may close it, also during the commit: then
 * the commit either fails with the table untouched, or has happened.
 */
public final class Staging implements AutoCloseable {
  private static final Duration HEARTBEAT = Duration.ofMinutes(1);

  private final Path folder;
  private final StagingArea area;
  private final StorageFailures.Action afterRemoval;
  private final Timer heartbeat = new Timer("forager-staging-lease", true);

  Staging(Path folder, StagingArea area, StorageFailures.Action afterRemoval) {
    this.folder = folder;
    this.area = area;
    this.afterRemoval = afterRemoval;
    heartbeat.schedule(new Renewal(), HEARTBEAT.toMillis(), HEARTBEAT.toMillis());
  }

  /** A full path. Names in it that start with an underscore are reserved. */
  public String folder() {
    return folder.toString();
  }

  /**
   * Says that the job may outlive this process. Call it before launching on any cluster, attached
   * or not; otherwise the folder is cleared as soon as this process is seen to have ended.
   */
  public void mayOutliveDriver() {
    StorageFailures.doing("mark " + folder, () -> area.detach(folder));
  }

  /** Stops renewing the lease and keeps the folder, for a job that goes on without its driver. */
  public void leave() {
    heartbeat.cancel();
  }

  /** Removes the folder, unless a committed load still needs it; then recovery removes it. */
  @Override
  public synchronized void close() {
    heartbeat.cancel();
    try {
      if (area.remove(folder)) {
        afterRemoval.run();
      }
    } catch (IOException e) {
      // The load's outcome stands, and must not be hidden. The next load clears what is left.
    }
  }

  /** Leaves a text in a staging folder, whole, in the place of any other of that name. */
  public static void putNote(String folder, String name, String text, Configuration configuration) {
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

  public static Optional<String> note(String folder, String name, Configuration configuration) {
    return StorageFailures.getting(
            "read a note in " + folder,
            () -> new HadoopDisk(configuration).read(noteFile(new Path(folder), name)))
        .map(bytes -> new String(bytes, StandardCharsets.UTF_8));
  }

  private static Path noteFile(Path folder, String name) {
    return new Path(folder, "_note-" + VersionedJson.digest(name));
  }

  private final class Renewal extends TimerTask {
    @Override
    public void run() {
      try {
        area.renew(folder);
      } catch (IOException e) {
        // The next beat may get through. If the lease is lost, the commit says so.
      }
    }
  }
}

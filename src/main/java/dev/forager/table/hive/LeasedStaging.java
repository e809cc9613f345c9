package dev.forager.table.hive;

import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.Staging;
import dev.forager.table.hive.journal.StagingArea;
import java.io.IOException;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.hadoop.fs.Path;

/** A staging folder in a table's own, whose lease is renewed for as long as it is open. */
final class LeasedStaging implements Staging {
  private static final Duration HEARTBEAT = Duration.ofMinutes(1);

  private final Path folder;
  private final StagingArea area;
  private final StorageFailures.Action afterRemoval;
  private final Timer heartbeat = new Timer("forager-staging-lease", true);

  LeasedStaging(Path folder, StagingArea area, StorageFailures.Action afterRemoval) {
    this.folder = folder;
    this.area = area;
    this.afterRemoval = afterRemoval;
    heartbeat.schedule(new Renewal(), HEARTBEAT.toMillis(), HEARTBEAT.toMillis());
  }

  @Override
  public String folder() {
    return folder.toString();
  }

  @Override
  public void mayOutliveDriver() {
    StorageFailures.doing("mark " + folder, () -> area.detach(folder));
  }

  @Override
  public void leave() {
    heartbeat.cancel();
  }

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

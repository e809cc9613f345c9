package dev.forager.storage.disk;

import dev.forager.storage.ProcessName;
import java.io.InterruptedIOException;
import java.time.Clock;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;

/**
 * The files, the time and the process that a commit sees.
 *
 * @param patience how long a fresh journal entry is left to its author before others carry it out
 */
public record Host(Disk disk, Clock clock, Duration patience, ProcessName self) {
  public static Host real(Configuration configuration) {
    return new Host(
        new HadoopDisk(configuration),
        Clock.systemUTC(),
        Duration.ofSeconds(10),
        ProcessName.current());
  }

  public boolean isOlder(long time, Duration age) {
    return clock.millis() - time >= age.toMillis();
  }

  /** Sleeps for so many hundredths of the patience. */
  public void pause(int hundredths) throws InterruptedIOException {
    try {
      Thread.sleep(patience.toMillis() * hundredths / 100);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}

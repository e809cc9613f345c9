package dev.forager.catalog.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The JVM keeps the locks of its own channels apart, as the system does those of processes. */
class WarehouseLockTest {
  @TempDir Path folder;
  private Instant now = Instant.parse("2027-01-08T10:00:00Z");

  private WarehouseLock arrive() throws IOException {
    now = now.plusMillis(10);
    return new WarehouseLock(folder.resolve("lock"), () -> now);
  }

  @Test
  void givesTurnsInTheOrderOfArrivalHoweverLongTheWait() throws IOException {
    WarehouseLock holder = arrive();
    assertThat(holder.tryTake()).isTrue();
    assertThat(holder.isAwaited()).isFalse();
    WarehouseLock first = arrive();
    try (WarehouseLock second = arrive()) {
      for (int seconds = 0; seconds < 10; seconds++) {
        now = now.plusSeconds(1);
        assertThat(second.tryTake()).isFalse();
        assertThat(first.tryTake()).isFalse();
        assertThat(holder.isAwaited()).isTrue();
      }
      assertThat(first.holder()).contains(Long.toString(ProcessHandle.current().pid()));

      holder.close();
      try (WarehouseLock returning = arrive()) {
        assertThat(returning.tryTake()).isFalse();
        assertThat(second.tryTake()).isFalse();
        assertThat(first.tryTake()).isTrue();
        first.close();
        assertThat(returning.tryTake()).isFalse();
        assertThat(second.tryTake()).isTrue();
      }
      assertThat(second.isAwaited()).isFalse();
    }
  }

  @Test
  void passesOverAWaiterThatIsSuspended() throws IOException {
    WarehouseLock holder = arrive();
    assertThat(holder.tryTake()).isTrue();
    try (WarehouseLock suspended = arrive();
        WarehouseLock later = arrive()) {
      assertThat(suspended.tryTake()).isFalse();
      now = now.plusSeconds(3);
      assertThat(holder.isAwaited()).isFalse();
      holder.close();
      assertThat(later.tryTake()).isTrue();
      assertThat(suspended.tryTake()).isFalse();
      assertThat(later.isAwaited()).isTrue();
    }
  }

  @Test
  void waitsForAReleaseThatLocksTheWholeFile() throws IOException {
    try (WarehouseLock waiter = arrive()) {
      try (FileChannel old = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
        assertThat(old.tryLock()).isNotNull();
        assertThat(waiter.tryTake()).isFalse();
        assertThat(waiter.holder()).isEmpty();
      }
      assertThat(waiter.tryTake()).isTrue();
    }
  }
}

package dev.forager.catalog.embedded;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One turn at a warehouse's database, and the place in the queue before it. Both are locks on bytes
 * of one file, so they take no disk space, and the system frees them however a process ends.
 *
 * <p>Who locks byte 0 may open the database, and safety rests on that alone. Who waits locks a
 * ticket, far beyond the file's end. Its high bits are the present second and its low bits the time
 * of arrival. Only the tickets of the last few seconds count, so that a waiter that is suspended,
 * and cannot renew its ticket, holds nobody up.
 *
 * <p>Releases without a queue lock the whole file, which keeps out both kinds of lock.
 */
final class WarehouseLock implements Closeable {
  /** Enough for the milliseconds since 1970, until 2109. */
  private static final int ARRIVAL_BITS = 42;

  private static final long ARRIVALS = 1L << ARRIVAL_BITS;
  private static final long SECONDS = 1L << 20;
  private static final int TICKET_SECONDS = 3;

  private final FileChannel file;
  private final InstantSource clock;
  private final long arrival;
  private @Nullable FileLock ticket;

  WarehouseLock(Path path, InstantSource clock) throws IOException {
    file = FileChannel.open(path, CREATE, READ, WRITE);
    this.clock = clock;
    arrival = Math.floorMod(clock.millis(), ARRIVALS);
  }

  /** Takes the turn if it is free and nobody came earlier. Or else it joins the queue, or stays. */
  boolean tryTake() throws IOException {
    if (!anyTicketBefore(arrival) && tryLock(0, 1, false) != null) {
      replaceTicket(null);
      sign();
      return true;
    }
    // This fails while the ticket is current, or another process looks at it. The old one stays.
    FileLock renewed = tryLock(ticketsOf(0) + arrival, 1, false);
    if (renewed != null) {
      replaceTicket(renewed);
    }
    return false;
  }

  /** Whether another process waits for its turn. */
  boolean isAwaited() throws IOException {
    return anyTicketBefore(ARRIVALS);
  }

  /** The id of the process that last took a turn. */
  Optional<String> holder() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(32);
    file.read(bytes, 0);
    return Optional.of(US_ASCII.decode(bytes.flip()).toString().strip())
        .filter(id -> id.matches("\\d+"));
  }

  private void sign() {
    try {
      // The spaces cover a longer id.
      file.write(US_ASCII.encode(ProcessHandle.current().pid() + " ".repeat(10)), 0);
    } catch (IOException fullDisk) {
      // The id only serves a message.
    }
  }

  private boolean anyTicketBefore(long limit) throws IOException {
    for (int age = 0; age < TICKET_SECONDS; age++) {
      try (FileLock probe = tryLock(ticketsOf(age), limit, true)) {
        if (probe == null) {
          return true;
        }
      }
    }
    return false;
  }

  private long ticketsOf(int secondsAgo) {
    return 1 + (Math.floorMod(clock.millis() / 1000 - secondsAgo, SECONDS) << ARRIVAL_BITS);
  }

  private void replaceTicket(@Nullable FileLock next) throws IOException {
    if (ticket != null) {
      ticket.release();
    }
    ticket = next;
  }

  private @Nullable FileLock tryLock(long position, long size, boolean shared) throws IOException {
    try {
      return file.tryLock(position, size, shared);
    } catch (OverlappingFileLockException heldInThisJvm) {
      return null;
    }
  }

  /** Ends the turn, or leaves the queue. */
  @Override
  public void close() throws IOException {
    file.close();
  }
}

package dev.forager.catalog.embedded;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.forager.catalog.Metastore;
import dev.forager.error.ForagerException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A warehouse's metastore, at which processes take turns, since Derby lets only one open a
 * database. A turn lasts until another process waits, so one that is alone starts Derby only once.
 * Only the metastore's own thread may use this, and so a turn never ends inside a call.
 */
final class SharedStore {
  private static final Logger LOG = LoggerFactory.getLogger(SharedStore.class);
  private static final Duration POLL = Duration.ofMillis(25);

  /** While others wait: the pause that ends a turn. The calls of one commit lie closer together. */
  private static final Duration PAUSE = Duration.ofMillis(200);

  /** While others wait: the longest turn, which is several times the cost of a change of turns. */
  private static final Duration SLICE = Duration.ofSeconds(2);

  /** The pause that ends a turn in any case, for the sake of programs that cannot queue. */
  private static final Duration IDLE = Duration.ofMinutes(1);

  /** An ordinary wait is shorter. It is not mentioned, and a stopping job still sits it out. */
  private static final Duration LONG_WAIT = Duration.ofSeconds(4);

  /** As long as a client waits for a metastore server's answer. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private record Running(Turn turn, ThriftHiveMetastore.Iface thrift, Future<?> watch) {}

  private final Path root;
  private final Supplier<HiveConf> settings;
  private final ScheduledExecutorService thread;
  private final Stopwatch sinceBegin = Stopwatch.createUnstarted();
  private final Stopwatch sinceCall = Stopwatch.createUnstarted();

  private @Nullable Running running;
  private boolean wasOpen;

  SharedStore(Path root, Supplier<HiveConf> settings, ScheduledExecutorService thread) {
    this.root = root;
    this.settings = settings;
    this.thread = thread;
  }

  /** Begins a turn if that needs no waiting. */
  void beginIfFree() throws IOException, SQLException, TException {
    begin(turn -> false);
  }

  /** Waits for a turn, unless one is running. */
  void begin() throws IOException, SQLException, TException {
    if (running == null) {
      begin(new Wait());
    }
  }

  /** Makes a call in the running turn. */
  <T> T call(Metastore.Call<T> call) throws TException {
    try {
      return call.on(Objects.requireNonNull(running).thrift());
    } finally {
      sinceCall.reset().start();
    }
  }

  private void begin(Patience patience) throws IOException, SQLException, TException {
    if (wasOpen && !WarehouseFolder.isWarehouse(root)) {
      throw new ForagerException(
          "Cannot open the warehouse %s again: it has been moved or deleted. Start Forager anew."
              .formatted(root));
    }
    Turn turn = new Turn(root);
    Closeable undo = () -> closeUnlessRunning(turn);
    try (undo) {
      do {
        turn.tryBegin(settings).ifPresent(thrift -> run(turn, thrift));
      } while (running == null && patience.waits(turn));
    }
  }

  private void closeUnlessRunning(Turn turn) throws IOException {
    if (running == null) {
      turn.close();
    }
  }

  private void run(Turn turn, ThriftHiveMetastore.Iface thrift) {
    long poll = POLL.toMillis();
    running =
        new Running(
            turn,
            thrift,
            thread.scheduleWithFixedDelay(() -> endIfDue(turn), poll, poll, TimeUnit.MILLISECONDS));
    wasOpen = true;
    sinceBegin.reset().start();
    sinceCall.reset().start();
  }

  private void endIfDue(Turn turn) {
    try {
      if (exceeds(sinceCall, IDLE)
          || ((exceeds(sinceCall, PAUSE) || exceeds(sinceBegin, SLICE)) && turn.isAwaited())) {
        end();
      }
    } catch (IOException | RuntimeException e) {
      // Every change is in Derby's log already. A lasting fault fails the next call.
      LOG.warn("Cannot hand over the warehouse {}", root, e);
    }
  }

  /** Ends the turn, if one is running. */
  void end() throws IOException {
    Running ended = running;
    running = null;
    if (ended != null) {
      ended.watch().cancel(false);
      ended.turn().close();
    }
  }

  private static boolean exceeds(Stopwatch clock, Duration limit) {
    return clock.elapsed().compareTo(limit) > 0;
  }

  private interface Patience {
    /** Lets some time pass, and tells whether to try again. */
    boolean waits(Turn turn) throws IOException;
  }

  private final class Wait implements Patience {
    private final Stopwatch clock = Stopwatch.createStarted();
    private boolean noted;

    @Override
    public boolean waits(Turn turn) throws IOException {
      if (exceeds(clock, PATIENCE)) {
        throw new ForagerException(
            "Cannot open the warehouse %s: %s still has it open after %d minutes. Resume that one if it is suspended, or end it."
                .formatted(root, turn.obstacle(), PATIENCE.toMinutes()));
      }
      if (exceeds(clock, LONG_WAIT)) {
        if (WarehouseWaits.givesUp()) {
          throw new ForagerException("Stopped waiting for the warehouse " + root + ", as asked.");
        }
        if (!noted) {
          WarehouseWaits.note(
              "Waiting for the warehouse %s, which %s has open.".formatted(root, turn.obstacle()));
          noted = true;
        }
      }
      Uninterruptibles.sleepUninterruptibly(POLL);
      return true;
    }
  }
}

package dev.forager.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** On Ctrl-C or SIGTERM, asks the work to stop and holds the JVM until it has cleaned up. */
final class StopSignal implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(25);

  private final Thread hook = new Thread(this::stop, "forager-stop");
  private final CountDownLatch ended = new CountDownLatch(1);

  private volatile @Nullable Runnable request;
  private volatile boolean raised;

  private StopSignal() {}

  static StopSignal listen() {
    StopSignal signal = new StopSignal();
    Runtime.getRuntime().addShutdownHook(signal.hook);
    return signal;
  }

  /** Until this is called there is nothing to clean up, and the JVM may go at once. */
  void onSignal(Runnable askToStop) {
    request = askToStop;
  }

  boolean isRaised() {
    return raised;
  }

  private void stop() {
    raised = true;
    Runnable askToStop = request;
    if (askToStop != null) {
      askToStop.run();
      boolean unused = Uninterruptibles.awaitUninterruptibly(ended, PATIENCE);
    }
  }

  @Override
  public void close() {
    ended.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyRunning) {
      // The hook was waiting for the count above.
    }
  }
}

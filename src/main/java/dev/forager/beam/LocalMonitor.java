package dev.forager.beam;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.forager.beam.runner.ClassLoaderCleanup;
import dev.forager.beam.runner.StartedJob;
import dev.forager.error.ForagerException;
import dev.forager.source.account.ScanProgress;
import dev.forager.task.Load;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.Metrics;

/**
 * Lets a driver see and stop the steps of its load that run in its own JVM. Beam has no means for
 * that: the DirectRunner reports metrics only between elements, an element here is a whole task,
 * and a failed pipeline leaves its other tasks running. Steps are deserialized copies, so a static
 * map is the only place where they can meet the driver.
 */
final class LocalMonitor implements AutoCloseable {
  private static final Map<String, LocalMonitor> BY_HOME = new ConcurrentHashMap<>();
  private static final int ALL_STEPS = Integer.MAX_VALUE;

  /** Long enough for a commit to end, and short of what schedulers allow after SIGTERM. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final String BYTES = "bytesRead";
  private static final String LINES = "linesRead";
  private static final String REJECTED = "linesRejected";

  private final String home;
  private final int threads;
  private final Semaphore idle = new Semaphore(ALL_STEPS);
  private final AtomicReference<Progress> progress = new AtomicReference<>(Progress.NONE);

  private volatile boolean stopping;

  private LocalMonitor(String home, int threads) {
    this.home = home;
    this.threads = threads;
  }

  /** On the driver, for a load that runs at most {@code threads} steps at once in this JVM. */
  static LocalMonitor open(Load load, int threads) {
    LocalMonitor monitor = new LocalMonitor(load.home(), threads);
    BY_HOME.put(monitor.home, monitor);
    return monitor;
  }

  /** In a step. On a worker of its own nobody watches, and only the metrics are fed. */
  static Step enter(Load load) {
    LocalMonitor monitor = BY_HOME.get(load.home());
    if (monitor == null) {
      ClassLoaderCleanup.endWithClassLoader();
      monitor = new LocalMonitor(load.home(), Runtime.getRuntime().availableProcessors());
    }
    return monitor.new Step();
  }

  /** Empty until a step has read something in this JVM. */
  Optional<Progress> progress() {
    return Optional.ofNullable(progress.get()).filter(seen -> !seen.equals(Progress.NONE));
  }

  /** The progress that steps on other workers have fed into the job's metrics. */
  static Progress reportedBy(StartedJob job) {
    try {
      Iterable<MetricResult<Long>> counters = job.counters();
      return new Progress(sum(counters, BYTES), sum(counters, LINES), sum(counters, REJECTED));
    } catch (RuntimeException unavailable) {
      // The job goes on without them, so giving up on it here would be worse than no progress.
      return Progress.NONE;
    }
  }

  private static long sum(Iterable<MetricResult<Long>> counters, String name) {
    long sum = 0;
    for (MetricResult<Long> counter : counters) {
      sum += counter.getName().getName().equals(name) ? counter.getAttempted() : 0;
    }
    return sum;
  }

  /** Stops the steps and waits for them, so that none writes after the staging is cleared. */
  void stop() {
    stopping = true;
    if (Uninterruptibles.tryAcquireUninterruptibly(idle, ALL_STEPS, PATIENCE)) {
      idle.release(ALL_STEPS);
    }
  }

  @Override
  public void close() {
    stop();
    BY_HOME.remove(home);
    LocalShuffles.remove(home);
  }

  /** One running step. */
  final class Step implements ScanProgress, AutoCloseable {
    private Step() {
      idle.acquireUninterruptibly();
    }

    int threads() {
      return threads;
    }

    @Override
    public void stopIfAsked() {
      // A cluster cancels a task by interrupting it.
      if (stopping || Thread.currentThread().isInterrupted()) {
        throw new ForagerException("The load was stopped before its commit.");
      }
    }

    @Override
    public void advance(long bytes, long lines, long rejected) {
      progress.accumulateAndGet(new Progress(bytes, lines, rejected), Progress::plus);
      Metrics.counter("forager", BYTES).inc(bytes);
      Metrics.counter("forager", LINES).inc(lines);
      Metrics.counter("forager", REJECTED).inc(rejected);
      stopIfAsked();
    }

    @Override
    public void close() {
      idle.release();
    }
  }
}

package dev.forager.beam;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineResult.State;

/** A job that a runner has. A thread waits for it, since runners differ in how a wait times out. */
final class StartedJob {
  /** Metrics cost a call to the cluster. */
  private static final Duration METRICS_LIFE = Duration.ofSeconds(3);

  @FunctionalInterface
  interface Cancel {
    void run() throws IOException;
  }

  private final Supplier<CompletableFuture<State>> end;
  private final Supplier<Progress> progress;
  private final Cancel cancel;

  private StartedJob(Supplier<State> wait, Supplier<Progress> progress, Cancel cancel) {
    // Lazily, because nobody may wait for a detached job.
    this.end = Suppliers.memoize(() -> CompletableFuture.supplyAsync(wait, StartedJob::onThread));
    this.progress = Suppliers.memoizeWithExpiration(progress::get, METRICS_LIFE);
    this.cancel = cancel;
  }

  static StartedJob of(PipelineResult job) {
    return of(job, job::waitUntilFinish, job::cancel);
  }

  static StartedJob of(PipelineResult job, Supplier<State> wait, Cancel cancel) {
    return new StartedJob(wait, () -> progressOf(job), cancel);
  }

  /** A job in this process, which only its {@link LocalMonitor} can follow and stop. */
  static StartedJob blocking(Supplier<State> run) {
    return new StartedJob(run, () -> Progress.NONE, () -> {});
  }

  private static void onThread(Runnable work) {
    Thread thread = new Thread(work, "forager-job");
    thread.setDaemon(true);
    thread.start();
  }

  private static Progress progressOf(PipelineResult job) {
    try {
      return LocalMonitor.progress(job.metrics().allMetrics());
    } catch (RuntimeException unavailable) {
      // The job goes on without them, so giving up on it here would be worse than no progress.
      return Progress.NONE;
    }
  }

  /** The job's last state, if it ends in time. Throws what the job failed with. */
  Optional<State> await(Duration time) {
    try {
      return Optional.of(
          Objects.requireNonNullElse(
              Uninterruptibles.getUninterruptibly(end.get(), time), State.UNKNOWN));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e);
    }
  }

  Progress progress() {
    return progress.get();
  }

  void cancel() throws IOException {
    cancel.run();
  }
}

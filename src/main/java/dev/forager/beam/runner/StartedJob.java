package dev.forager.beam.runner;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.metrics.MetricResult;

/** A job that a runner has. A thread waits for it, since runners differ in how a wait times out. */
public final class StartedJob {
  @FunctionalInterface
  public interface Cancel {
    void run() throws IOException;
  }

  private final Supplier<CompletableFuture<State>> end;
  private final Supplier<Iterable<MetricResult<Long>>> counters;
  private final Cancel cancel;

  private StartedJob(
      Supplier<State> wait, Supplier<Iterable<MetricResult<Long>>> counters, Cancel cancel) {
    // Lazily, because nobody may wait for a detached job.
    this.end = Suppliers.memoize(() -> CompletableFuture.supplyAsync(wait, StartedJob::onThread));
    this.counters = counters;
    this.cancel = cancel;
  }

  public static StartedJob of(PipelineResult job) {
    return of(job, job::waitUntilFinish, job::cancel);
  }

  public static StartedJob of(PipelineResult job, Supplier<State> wait, Cancel cancel) {
    return new StartedJob(wait, () -> job.metrics().allMetrics().getCounters(), cancel);
  }

  /** A job in this process whose runner gives no means to follow or stop it. */
  public static StartedJob blocking(Supplier<State> run) {
    return new StartedJob(run, List::of, () -> {});
  }

  private static void onThread(Runnable work) {
    Thread thread = new Thread(work, "forager-job");
    thread.setDaemon(true);
    thread.start();
  }

  /** The job's last state, if it ends in time. Throws what the job failed with. */
  public Optional<State> await(Duration time) {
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

  /** It may cost a call to the cluster, and throws if the runner cannot tell. */
  public Iterable<MetricResult<Long>> counters() {
    return counters.get();
  }

  public void cancel() throws IOException {
    cancel.run();
  }
}

package dev.forager.beam;

import dev.forager.source.StageTask;
import dev.forager.task.Load;
import java.util.List;
import java.util.function.Consumer;

/** Where a session's loads run. */
public interface LoadRunner {
  /** Whether all work happens in this JVM. */
  boolean isInProcess();

  /** Whether it is the DirectRunner, on which a {@code SELECT} would gain nothing by a job. */
  default boolean isDirect() {
    return true;
  }

  /** Whether {@link #run} returns before the load has run, as it does for a template. */
  boolean isDetached();

  /** How many tasks can run at once. */
  int parallelism();

  /**
   * Runs the load to its end, unless it is detached.
   *
   * @param listener hears the progress a few times a second, and may throw to stop the load
   */
  void run(Load load, List<StageTask> tasks, Consumer<Progress> listener);

  /** Does the part of the start that needs no load, for a caller with a thread to spare. */
  default void warmUp() {}
}

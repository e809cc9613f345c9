package dev.forager.beam.runner;

import org.apache.beam.sdk.Pipeline;

/**
 * What a driver must know about a runner and Beam does not tell. The pipeline itself is the same on
 * all of them.
 */
public interface RunnerAdapter {
  /** For an unknown number of workers. A small input makes fewer tasks, and a large one more. */
  int GUESSED_PARALLELISM = 64;

  /** Sets what Forager needs and the user has left open. Not for options that a caller owns. */
  void adjustOptions();

  boolean isInProcess();

  boolean isDetached();

  int parallelism();

  /** Returns once the runner has the job. */
  default StartedJob start(Pipeline pipeline) {
    return StartedJob.of(pipeline.run());
  }
}

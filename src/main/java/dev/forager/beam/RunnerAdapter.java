package dev.forager.beam;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * What a driver must know about a runner and Beam does not tell. The pipeline itself is the same on
 * all of them.
 */
sealed interface RunnerAdapter permits DirectAdapter, FlinkAdapter, SparkAdapter, ServiceAdapter {
  static RunnerAdapter of(PipelineOptions options) {
    return switch (options.getRunner().getSimpleName()) {
      case "DirectRunner" -> new DirectAdapter(options);
      case "FlinkRunner" -> new FlinkAdapter(options);
      case "SparkRunner" -> new SparkAdapter(options);
      default -> new ServiceAdapter(options);
    };
  }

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

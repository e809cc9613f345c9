package dev.forager.pipeline;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * What a driver must know about a runner and Beam does not tell. The pipeline itself is the same on
 * all of them.
 */
sealed interface Platform permits Direct, Flink, Spark, Service {
  static Platform of(PipelineOptions options) {
    return switch (options.getRunner().getSimpleName()) {
      case "DirectRunner" -> new Direct(options);
      case "FlinkRunner" -> new Flink(options);
      case "SparkRunner" -> new Spark(options);
      default -> new Service(options);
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

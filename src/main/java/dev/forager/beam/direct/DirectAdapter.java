package dev.forager.beam.direct;

import dev.forager.beam.runner.RunnerAdapter;
import dev.forager.beam.runner.StartedJob;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner.DirectPipelineResult;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Beam's DirectRunner. */
public record DirectAdapter(PipelineOptions options) implements RunnerAdapter {
  @Override
  public void adjustOptions() {
    DirectOptions direct = options.as(DirectOptions.class);
    direct.setBlockOnRun(false);
    // These checks copy each element again and again, and ours are immutable records.
    direct.setEnforceImmutability(false);
    direct.setEnforceEncodability(false);
  }

  @Override
  public boolean isInProcess() {
    return true;
  }

  @Override
  public boolean isDetached() {
    return false;
  }

  @Override
  public int parallelism() {
    return options.as(DirectOptions.class).getTargetParallelism();
  }

  @Override
  public StartedJob start(Pipeline pipeline) {
    DirectPipelineResult job = (DirectPipelineResult) pipeline.run();
    IdlePause.install(job);
    return StartedJob.of(job);
  }
}

package dev.forager.beam.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner.DirectPipelineResult;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.Test;

class IdlePauseTest {
  /** Static, since the step is a deserialized copy. */
  private static final Semaphore PAUSES = new Semaphore(0);

  @Test
  void theSpareThreadOfThisReleaseOfBeamPausesWhileAStepRuns() {
    DirectOptions options = PipelineOptionsFactory.as(DirectOptions.class);
    options.setBlockOnRun(false);
    options.setTargetParallelism(2);
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply(Impulse.create()).apply(ParDo.of(new AwaitPause()));

    DirectPipelineResult job = (DirectPipelineResult) pipeline.run();
    IdlePause.install(job, PAUSES::release);

    assertThat(job.waitUntilFinish()).isEqualTo(State.DONE);
  }

  static final class AwaitPause extends DoFn<byte[], Void> {
    @ProcessElement
    public void process() throws InterruptedException {
      assertThat(PAUSES.tryAcquire(30, TimeUnit.SECONDS)).as("a pause came").isTrue();
    }
  }
}

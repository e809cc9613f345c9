package dev.forager.beam;

import dev.forager.exec.exchange.Transport;
import dev.forager.source.StageTask;
import java.io.Serializable;
import org.apache.beam.sdk.transforms.DoFn;

/** What a pipeline does in each task of each stage. */
public interface StageWork extends Serializable {
  /**
   * Runs one task. Its results go to the context, under the tags that {@link RunStages} was given.
   */
  void run(StageTask task, Transport blocks, DoFn<?, ?>.ProcessContext context);
}

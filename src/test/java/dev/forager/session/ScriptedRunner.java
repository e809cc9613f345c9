package dev.forager.session;

import dev.forager.beam.LoadRunner;
import dev.forager.beam.Progress;
import dev.forager.source.StageTask;
import dev.forager.task.Load;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A runner whose jobs do what a test says. */
record ScriptedRunner(boolean isInProcess, int parallelism, BiConsumer<Load, List<StageTask>> job)
    implements LoadRunner {
  @Override
  public boolean isDetached() {
    return false;
  }

  @Override
  public void run(Load load, List<StageTask> tasks, Consumer<Progress> listener) {
    job.accept(load, tasks);
  }
}

package dev.forager.beam;

import dev.forager.plan.Split;
import dev.forager.source.StageTask;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Gives each task a split of its own. Runners spread splits over all their slots, while after a
 * shuffle a few elements may well land in one.
 */
public final class TaskSource extends BoundedSource<StageTask> {
  private static final long serialVersionUID = 1L;

  private final StageTask[] tasks;

  public TaskSource(List<StageTask> tasks) {
    this.tasks = tasks.toArray(StageTask[]::new);
  }

  @Override
  public List<TaskSource> split(long desiredBytes, PipelineOptions options) {
    return Arrays.stream(tasks).map(task -> new TaskSource(List.of(task))).toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return Arrays.stream(tasks)
        .flatMap(task -> task.splits().stream())
        .mapToLong(Split::bytes)
        .sum();
  }

  @Override
  public Coder<StageTask> getOutputCoder() {
    return SerializableCoder.of(StageTask.class);
  }

  @Override
  public BoundedReader<StageTask> createReader(PipelineOptions options) {
    return new BoundedReader<>() {
      private int current = -1;

      @Override
      public boolean start() {
        return advance();
      }

      @Override
      public boolean advance() {
        return ++current < tasks.length;
      }

      @Override
      public StageTask getCurrent() {
        return tasks[current];
      }

      @Override
      public BoundedSource<StageTask> getCurrentSource() {
        return TaskSource.this;
      }

      @Override
      public void close() {}
    };
  }
}

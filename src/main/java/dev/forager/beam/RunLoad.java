package dev.forager.beam;

import dev.forager.source.ScanTask;
import dev.forager.task.Load;
import dev.forager.task.Staged;
import dev.forager.task.Stager;
import java.util.List;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** A whole load. There is always a task, so the commit also runs when there is no input. */
public final class RunLoad extends PTransform<PBegin, PCollection<Void>> {
  private static final long serialVersionUID = 1L;

  final transient Load load;
  final transient List<ScanTask> tasks;

  public RunLoad(Load load, List<ScanTask> tasks) {
    this.load = load;
    this.tasks = tasks;
  }

  @Override
  public PCollection<Void> expand(PBegin begin) {
    return begin
        .apply("Tasks", Read.from(new TaskSource(tasks)))
        .apply("Write", ParDo.of(new Write(load, tasks.size())))
        .setCoder(FinishLoad.shareCoder())
        .apply("Finish", new FinishLoad(load));
  }

  static final class Write extends DoFn<ScanTask, KV<Integer, Staged>> {
    private static final long serialVersionUID = 1L;

    private final Load load;
    private final int tasks;

    Write(Load load, int tasks) {
      this.load = load;
      this.tasks = tasks;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      ScanTask task = context.element();
      try (LocalMonitor.Step step = LocalMonitor.enter(load)) {
        new Stager(load)
            .write(task, Math.min(tasks, step.threads()), step)
            .deal(task.index(), tasks)
            .forEach((share, staged) -> context.output(KV.of(share, staged)));
      }
    }
  }
}

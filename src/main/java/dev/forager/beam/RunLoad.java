package dev.forager.beam;

import dev.forager.exec.exchange.Transport;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.StagePlan;
import dev.forager.source.StageTask;
import dev.forager.task.Load;
import dev.forager.task.Staged;
import dev.forager.task.Stager;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/** A whole load. There is always a task, so the commit also runs when there is no input. */
public final class RunLoad extends PTransform<PBegin, PCollection<Void>> {
  private static final long serialVersionUID = 1L;
  private static final TupleTag<KV<Integer, Staged>> SHARES = new TupleTag<>("files");

  final transient Load load;
  final transient List<StageTask> tasks;

  /** {@code tasks} are those of the stages that scan. */
  public RunLoad(Load load, List<StageTask> tasks) {
    this.load = load;
    this.tasks = tasks;
  }

  @Override
  public PCollection<Void> expand(PBegin begin) {
    return write(begin).apply("Finish", new FinishLoad(load));
  }

  /** The steps that stage the files. */
  PCollection<KV<Integer, Staged>> write(PBegin begin) {
    StagePlan plan = load.query().stages();
    // One task has the heap to itself.
    int widest = plan.stages().size() == 1 ? tasks.size() : Integer.MAX_VALUE;
    int shares =
        Math.max(tasks.size(), plan.exchanges().stream().mapToInt(Exchange::tasks).max().orElse(1));
    List<RunStages.Yield<?>> yields =
        List.of(new RunStages.Yield<>(SHARES, FinishLoad.shareCoder()));
    return begin
        .apply(
            "Write",
            new RunStages(load.home(), plan, tasks, new Write(load, widest, shares), yields))
        .get(SHARES);
  }

  /** At most {@code widest} tasks run at once. Their files are merged in so many shares. */
  private record Write(Load load, int widest, int shares) implements StageWork {
    @Override
    public void run(StageTask task, Transport blocks, DoFn<?, ?>.ProcessContext context) {
      try (LocalMonitor.Step step = LocalMonitor.enter(load)) {
        new Stager(load)
            .write(task, blocks, Math.min(widest, step.threads()), step)
            .deal(task.index(), shares)
            .forEach((share, staged) -> context.output(SHARES, KV.of(share, staged)));
      }
    }
  }
}

package dev.forager.beam;

import dev.forager.exec.exchange.Transport;
import dev.forager.source.StageTask;
import dev.forager.task.Load;
import dev.forager.task.ResultFiles;
import dev.forager.task.Staged;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/** A {@code SELECT} as a job. Its grouping passes on one attempt's file for each task. */
final class RunSelect extends PTransform<PBegin, PCollection<Void>> {
  private static final long serialVersionUID = 1L;
  private static final TupleTag<KV<Integer, Staged>> FILES = new TupleTag<>("files");

  private final transient Load load;
  private final transient List<StageTask> tasks;

  RunSelect(Load load, List<StageTask> tasks) {
    this.load = load;
    this.tasks = tasks;
  }

  @Override
  public PCollection<Void> expand(PBegin begin) {
    List<RunStages.Yield<?>> yields =
        List.of(new RunStages.Yield<>(FILES, FinishLoad.shareCoder()));
    return begin
        .apply(
            "Query",
            new RunStages(load.home(), load.query().stages(), tasks, new Select(load), yields))
        .get(FILES)
        .apply("Gather", GroupByKey.create())
        .apply("Report", ParDo.of(new Conclude(load)));
  }

  private record Select(Load load) implements StageWork {
    @Override
    public void run(StageTask task, Transport blocks, DoFn<?, ?>.ProcessContext context) {
      try (LocalMonitor.Step step = LocalMonitor.enter(load)) {
        context.output(
            FILES, KV.of(0, ResultFiles.write(load, task, blocks, step.threads(), step)));
      }
    }
  }

  static final class Conclude extends DoFn<KV<Integer, Iterable<Staged>>, Void> {
    private static final long serialVersionUID = 1L;
    private final Load load;

    Conclude(Load load) {
      this.load = load;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      ResultFiles.report(load, Staged.sum(context.element().getValue()));
    }
  }
}

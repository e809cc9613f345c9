package dev.forager.pipeline;

import dev.forager.load.Load;
import dev.forager.load.Publisher;
import dev.forager.load.Staged;
import dev.forager.load.Stager;
import dev.forager.scan.ScanTask;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PDone;

/**
 * A whole load: write, merge, commit. Each grouping passes on one attempt's output for each input,
 * so files of retried and speculative tasks never reach the commit. There is always a task, so the
 * commit also runs when there is no input.
 */
final class RunLoad extends PTransform<PBegin, PDone> {
  private static final long serialVersionUID = 1L;

  private final transient Load load;
  private final transient List<ScanTask> tasks;

  RunLoad(Load load, List<ScanTask> tasks) {
    this.load = load;
    this.tasks = tasks;
  }

  @Override
  public PDone expand(PBegin begin) {
    Coder<KV<Integer, Staged>> shares =
        KvCoder.of(VarIntCoder.of(), SerializableCoder.of(Staged.class));
    begin
        .apply("Tasks", Read.from(new TaskSource(tasks)))
        .apply("Write", ParDo.of(new Write(load, tasks.size())))
        .setCoder(shares)
        .apply("Gather partitions", GroupByKey.create())
        .apply("Merge", ParDo.of(new Merge(load)))
        .setCoder(shares)
        .apply("Gather all", GroupByKey.create())
        .apply("Commit", ParDo.of(new Commit(load)))
        .setCoder(VarIntCoder.of());
    return PDone.in(begin.getPipeline());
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
      try (Watch.Step step = Watch.enter(load)) {
        new Stager(load)
            .write(task, Math.min(tasks, step.threads()), step)
            .deal(task.index(), tasks)
            .forEach((share, staged) -> context.output(KV.of(share, staged)));
      }
    }
  }

  static final class Merge extends DoFn<KV<Integer, Iterable<Staged>>, KV<Integer, Staged>> {
    private static final long serialVersionUID = 1L;

    private final Load load;

    Merge(Load load) {
      this.load = load;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      try (Watch.Step step = Watch.enter(load)) {
        Staged share = Staged.sum(context.element().getValue());
        context.output(KV.of(0, new Stager(load).merge(share, step::stopIfAsked)));
      }
    }
  }

  static final class Commit extends DoFn<KV<Integer, Iterable<Staged>>, Integer> {
    private static final long serialVersionUID = 1L;

    private final Load load;

    Commit(Load load) {
      this.load = load;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      try (Watch.Step step = Watch.enter(load)) {
        step.stopIfAsked();
        Publisher.publish(load, Staged.sum(context.element().getValue()));
      }
    }
  }
}

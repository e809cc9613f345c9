package dev.forager.beam;

import dev.forager.task.Load;
import dev.forager.task.Merger;
import dev.forager.task.Publisher;
import dev.forager.task.Staged;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Merges and commits staged files, which come in numbered shares. Each grouping passes on one
 * attempt's output for each input, so files of retried and speculative tasks never reach the
 * commit.
 */
public final class FinishLoad
    extends PTransform<PCollection<KV<Integer, Staged>>, PCollection<Void>> {
  private static final long serialVersionUID = 1L;

  private final transient Load load;

  public FinishLoad(Load load) {
    this.load = load;
  }

  public static Coder<KV<Integer, Staged>> shareCoder() {
    return KvCoder.of(VarIntCoder.of(), SerializableCoder.of(Staged.class));
  }

  /** The output is empty, and complete once the load is committed. */
  @Override
  public PCollection<Void> expand(PCollection<KV<Integer, Staged>> shares) {
    return shares
        .apply("Gather partitions", GroupByKey.create())
        .apply("Merge", ParDo.of(new Merge(load)))
        .setCoder(shareCoder())
        .apply("Gather all", GroupByKey.create())
        .apply("Commit", ParDo.of(new Commit(load)));
  }

  static final class Merge extends DoFn<KV<Integer, Iterable<Staged>>, KV<Integer, Staged>> {
    private static final long serialVersionUID = 1L;

    private final Load load;

    Merge(Load load) {
      this.load = load;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      try (LocalMonitor.Step step = LocalMonitor.enter(load)) {
        Staged share = Staged.sum(context.element().getValue());
        context.output(KV.of(0, new Merger(load).merge(share, step::stopIfAsked)));
      }
    }
  }

  static final class Commit extends DoFn<KV<Integer, Iterable<Staged>>, Void> {
    private static final long serialVersionUID = 1L;

    private final Load load;

    Commit(Load load) {
      this.load = load;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      try (LocalMonitor.Step step = LocalMonitor.enter(load)) {
        step.stopIfAsked();
        Publisher.publish(load, Staged.sum(context.element().getValue()));
      }
    }
  }
}

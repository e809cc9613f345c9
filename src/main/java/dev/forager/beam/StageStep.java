package dev.forager.beam;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.forager.exec.spill.SpillFile;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.StagePlan;
import dev.forager.source.StageTask;
import dev.forager.task.shuffle.Block;
import dev.forager.task.shuffle.BlockStore;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of one stage. Each block goes to every stage that needs its exchange, under the
 * number of the task that takes it there.
 */
abstract class StageStep<T> extends DoFn<T, KV<Integer, Block>> {
  private static final long serialVersionUID = 1L;

  /**
   * A stage's place in its pipeline.
   *
   * @param taskCounts for each stage
   * @param localShuffle the pipeline's name, where blocks stay in local files
   * @param holdsOutput whether the runner keeps all that a task gives in memory until it ends
   * @param receivers the tag for each stage that this one sends to
   */
  record Wiring(
      StagePlan plan,
      int stage,
      List<Integer> taskCounts,
      @Nullable String localShuffle,
      boolean holdsOutput,
      Map<Integer, TupleTag<KV<Integer, Block>>> receivers,
      Map<Integer, TupleTag<KV<Integer, Block>>> lookupReceivers,
      List<PCollectionView<Iterable<KV<Integer, Block>>>> lookups,
      StageWork work)
      implements Serializable {}

  final Wiring wiring;

  private StageStep(Wiring wiring) {
    this.wiring = wiring;
  }

  final void run(StageTask task, Iterable<Block> received, ProcessContext context) {
    String local = wiring.localShuffle;
    if (local == null) {
      try (BlockStore store = new BlockStore(wiring.plan)) {
        Stream<Block> lookups =
            wiring.lookups.stream()
                .flatMap(view -> Streams.stream(context.sideInput(view)))
                .map(KV::getValue);
        Stream.concat(Streams.stream(received), lookups).filter(Block::hasRows).forEach(store::add);
        SpillFile held = new SpillFile();
        Consumer<Block> out =
            block -> send(wiring.holdsOutput ? block.movedTo(held) : block, context);
        wiring.work.run(task, store.transport(task, out), context);
      }
    } else {
      runLocally(task, local, context);
    }
    wakeReceivers(task, context);
  }

  private void runLocally(StageTask task, String local, ProcessContext context) {
    BlockStore store = LocalShuffles.of(local, wiring.plan);
    boolean isOver = true;
    try {
      wiring.work.run(task, store.transport(task, store::add), context);
      isOver = store.noteEnd(task, wiring.taskCounts::get);
    } finally {
      if (isOver) {
        LocalShuffles.remove(local);
      }
    }
  }

  private void send(Block block, ProcessContext context) {
    Exchange exchange = wiring.plan.exchanges().get(block.exchange());
    for (int stage : wiring.plan.receiversOf(block.exchange())) {
      TupleTag<KV<Integer, Block>> tag =
          (exchange.isBroadcast() ? wiring.lookupReceivers : wiring.receivers).get(stage);
      context.output(requireNonNull(tag), KV.of(exchange.taskOf(block.partition()), block));
    }
  }

  /** A task has work to do also when no rows come, as for a count of 0. */
  private void wakeReceivers(StageTask task, ProcessContext context) {
    if (task.index() == 0) {
      wiring.receivers.forEach((stage, tag) ->
          IntStream.range(0, wiring.taskCounts.get(stage))
              .forEach(index -> context.output(tag, KV.of(index, Block.wakeUp()))));
      wiring.lookupReceivers.values().forEach(tag -> context.output(tag, KV.of(0, Block.wakeUp())));
    }
  }

  /** A stage that scans. */
  static final class Scanning extends StageStep<StageTask> {
    private static final long serialVersionUID = 1L;

    Scanning(Wiring wiring) {
      super(wiring);
    }

    @ProcessElement
    public void process(ProcessContext context) {
      run(context.element(), List.of(), context);
    }
  }

  /** A stage that follows a shuffle. */
  static final class Receiving extends StageStep<KV<Integer, Iterable<Block>>> {
    private static final long serialVersionUID = 1L;

    Receiving(Wiring wiring) {
      super(wiring);
    }

    @ProcessElement
    public void process(ProcessContext context) {
      run(
          new StageTask(wiring.stage, context.element().getKey(), List.of()),
          context.element().getValue(),
          context);
    }
  }
}

package dev.forager.task.shuffle;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.exec.exchange.Transport;
import dev.forager.exec.spill.SpillFile;
import dev.forager.plan.stage.StagePlan;
import dev.forager.source.StageTask;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Blocks in local spill files, one for each exchange. It serves all tasks of a statement that runs
 * in one process, and elsewhere holds what the runner's shuffle brings to one task.
 */
public final class BlockStore implements AutoCloseable {
  /** An exchange's file, and for each sender the chain of each partition's blocks. */
  private static final class Stored {
    final SpillFile file = new SpillFile();
    final NavigableMap<Long, Map<Integer, Long>> chains = new ConcurrentSkipListMap<>();
  }

  private final StagePlan plan;
  private final Map<Integer, Stored> exchanges = new ConcurrentHashMap<>();

  /** For each stage, how many of its tasks have ended. */
  private final Multiset<Integer> ended = ConcurrentHashMultiset.create();

  public BlockStore(StagePlan plan) {
    this.plan = plan;
  }

  /** Each sender's blocks must come from one thread. */
  public void add(Block block) {
    Stored stored = exchanges.computeIfAbsent(block.exchange, number -> new Stored());
    Map<Integer, Long> own = stored.chains.computeIfAbsent(block.sender, sender -> new HashMap<>());
    own.put(
        block.partition,
        stored.file.append(
            own.getOrDefault(block.partition, SpillFile.NONE), block.bytes.get(), block.rank));
  }

  /**
   * For a task that receives from this store, and hands each block that it sends to {@code out}.
   */
  public Transport transport(StageTask task, Consumer<Block> out) {
    long sender = (long) task.stage() << Integer.SIZE | task.index();
    return new Transport() {
      private int sent;

      @Override
      public void send(int exchange, int partition, byte[] block) {
        out.accept(new Block(exchange, partition, sender, sent++, () -> block));
      }

      @Override
      public void receive(int exchange, int partition, Consumer<byte[]> blocks) {
        Stored stored = exchanges.get(exchange);
        if (stored != null) {
          for (Map<Integer, Long> own : stored.chains.values()) {
            stored
                .file
                .chunks(own.getOrDefault(partition, SpillFile.NONE))
                .forEach(chunk -> blocks.accept(stored.file.block(chunk)));
          }
        }
      }
    };
  }

  /**
   * Frees the disk of each exchange that no task needs any more, and tells whether all have ended.
   */
  @CanIgnoreReturnValue
  public boolean noteEnd(StageTask task, IntUnaryOperator tasksOfStage) {
    ended.add(task.stage());
    for (int exchange : plan.stages().get(task.stage()).inputs()) {
      if (plan.receiversOf(exchange).stream()
          .allMatch(stage -> ended.count(stage) == tasksOfStage.applyAsInt(stage))) {
        Optional.ofNullable(exchanges.remove(exchange)).ifPresent(stored -> stored.file.close());
      }
    }
    return IntStream.range(0, plan.stages().size())
        .allMatch(stage -> ended.count(stage) == tasksOfStage.applyAsInt(stage));
  }

  @Override
  public void close() {
    exchanges.values().forEach(stored -> stored.file.close());
  }
}

package dev.forager.sql.stage;

import com.google.common.math.LongMath;
import dev.forager.exec.memory.MemoryPool;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import java.util.IdentityHashMap;
import java.util.function.IntToLongFunction;

/** Guesses at the bytes of relations, and what follows from them. A wrong guess costs only time. */
public final class Sizes {
  /** A partition of this size is sorted within the processor's caches. */
  private static final long PARTITION_BYTES = 2 << 20;

  /** Each sender fills a block for each partition at once. */
  private static final int MOST_PARTITIONS = 256;

  private static final long SMALLEST_TASK = 4 << 20;
  private static final long LARGEST_TASK = 384 << 20;

  /** So small a side is worth holding in memory, however small the other is. */
  private static final long SMALL_SIDE = 8 << 20;

  private static final long LARGEST_SIDE = 256 << 20;
  private static final long ROW_BYTES = 256;

  private final IntToLongFunction sourceBytes;
  private final int parallelism;
  private final long memory;
  private final long largestSide;
  private final IdentityHashMap<Relation, Long> known = new IdentityHashMap<>();

  /** {@code sourceBytes} gives each source's size as plain text. */
  public Sizes(IntToLongFunction sourceBytes, int parallelism, Settings settings) {
    this.sourceBytes = sourceBytes;
    this.parallelism = parallelism;
    memory =
        MemoryPool.forOperators(settings, Runtime.getRuntime().availableProcessors()).capacity();
    largestSide =
        settings.number(Setting.LOOKUP_MAX_BYTES.key(), Math.min(memory / 2, LARGEST_SIDE));
  }

  int parallelism() {
    return parallelism;
  }

  long of(Relation relation) {
    Long size = known.get(relation);
    if (size == null) {
      size = guess(relation);
      known.put(relation, size);
    }
    return size;
  }

  private long guess(Relation relation) {
    if (relation instanceof Relation.Scan scan) {
      return sourceBytes.applyAsLong(scan.source());
    }
    if (relation instanceof Relation.Values values) {
      return values.rows().size() * ROW_BYTES;
    }
    if (relation instanceof Relation.Aggregate groups && groups.keys().isEmpty()) {
      return ROW_BYTES;
    }
    if (relation instanceof Join join && join.kind() == Join.Kind.MARK) {
      return of(join.left());
    }
    long inputs = relation.inputs().stream().mapToLong(this::of).reduce(0, LongMath::saturatedAdd);
    return relation instanceof Relation.Limit limit
        ? Math.min(inputs, LongMath.saturatedMultiply(limit.rows(), ROW_BYTES))
        : inputs;
  }

  /** Whether it pays to give every task all of one side, and leave the other where it is. */
  boolean isWorthHolding(Relation side, Relation other) {
    long bytes = of(side);
    return bytes <= largestSide
        && (bytes <= SMALL_SIDE || bytes <= of(other) / Math.min(parallelism + 1, 8));
  }

  /** Twice as many as can run at once, where there is enough to do, since keys are never even. */
  int tasks(long bytes) {
    long rounds = 2 + bytes / (LARGEST_TASK * parallelism);
    long wanted =
        parallelism == 1
            ? 1
            : Math.min(rounds * parallelism, bytes / Math.min(SMALLEST_TASK, memory));
    return (int) Math.max(1, Math.min(wanted, 16 * MOST_PARTITIONS));
  }

  int partitions(long bytes, int tasks) {
    long wanted = Math.min(bytes / Math.min(PARTITION_BYTES, memory), MOST_PARTITIONS);
    return (int) Math.max(1, wanted / tasks) * tasks;
  }
}

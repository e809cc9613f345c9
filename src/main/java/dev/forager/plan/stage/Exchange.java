package dev.forager.plan.stage;

import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The way of some rows to a later stage. They arrive in partitions, each sorted by its keys.
 *
 * @param partitions a multiple of {@code tasks}; a task takes its own one at a time
 */
public record Exchange(Packing packing, Content content, Route route, int partitions, int tasks)
    implements Serializable {
  /** What is sent for the rows. */
  public sealed interface Content extends Serializable {}

  /** The rows themselves. Each sender may drop all but its first {@code limit}. */
  public record PlainRows(long limit) implements Content {
    public static final PlainRows ALL = new PlainRows(Long.MAX_VALUE);
  }

  /** For each key, the states of these calls after some of its rows. */
  public record PartialTotals(List<AggregateCall> calls) implements Content {}

  /** A few of the keys. */
  public record KeySample() implements Content {}

  /** How a row's partition is found. */
  public sealed interface Route extends Serializable {}

  /** By a hash of its group. */
  public record ByGroup() implements Route {}

  /**
   * By its group and the rest of its key, such that a group goes to at most {@code ways}
   * partitions. A later total of each group then has few parts, and a hot group still keeps so many
   * tasks busy.
   */
  public record NearGroup(int ways) implements Route {}

  /** By a hash of values that are no part of its key. */
  public record ByValues(List<Expression> values) implements Route {}

  /** By the stretch that its key is in, among the keys that exchange {@code sample} broadcasts. */
  public record ByRange(int sample) implements Route {}

  /** There is one partition, and every task of the later stage gets it whole. */
  public record Broadcast() implements Route {}

  public boolean isBroadcast() {
    return route instanceof Broadcast;
  }

  public int taskOf(int partition) {
    return partition / (partitions / tasks);
  }

  public IntStream partitionsOf(int task) {
    int each = partitions / tasks;
    return IntStream.range(task * each, (task + 1) * each);
  }

  public Exchange carrying(Collection<Integer> needed) {
    return new Exchange(packing.carrying(needed), content, route, partitions, tasks);
  }
}

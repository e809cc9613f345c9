package dev.forager.plan.stage;

import dev.forager.plan.Relation;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Work that tasks do without a word to one another. A stage reads sources or receives exchanges.
 *
 * @param sources those that it scans
 * @param received the exchanges that its tasks share out, which have the same partitions
 * @param broadcasts the exchanges that each task gets whole
 * @param sends rows for the exchanges of these numbers
 * @param outputs rows for the statement's outputs of these numbers
 * @param inOneTask whether the result is right only if one task scans everything
 */
public record Stage(
    Set<Integer> sources,
    List<Integer> received,
    List<Integer> broadcasts,
    List<Feed> sends,
    List<Feed> outputs,
    boolean inOneTask)
    implements Serializable {
  /** Rows, and the number of what takes them. Several stages may feed one target. */
  public record Feed(int target, Relation rows) implements Serializable {}

  public boolean scans() {
    return received.isEmpty();
  }

  /** The exchanges that must be complete before it starts. */
  public List<Integer> inputs() {
    return Stream.concat(received.stream(), broadcasts.stream()).toList();
  }

  public boolean sendsTo(int exchange) {
    return sends.stream().anyMatch(feed -> feed.target == exchange);
  }
}

package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * The states of one aggregate call for numbered groups. Forager's own take rows and states alike,
 * and Hive's only what their {@link Phase} says.
 */
public interface Accumulator {
  /** What goes in and what comes out. */
  enum Phase {
    ROWS_TO_STATES,
    STATES_TO_RESULTS,
    ROWS_TO_RESULTS
  }

  /** Makes a group empty. Groups are numbered from 0 with no gaps. */
  void start(int group);

  void add(int group, ColumnVector[] arguments, int row);

  void writeState(int group, Buffer out);

  /** Takes in a state, whose rows come after those that the group has. */
  void mergeState(int group, ByteReader in);

  /**
   * Sets a row of a vector that was reset. States and results are asked for in the groups' order.
   */
  void writeResult(int group, ColumnVector out, int row);

  /** Whether a group may take more rows after its result was written. */
  default boolean goesOnAfterResult() {
    return true;
  }

  /** Whether a state grows with its group's rows. */
  default boolean keepsValues() {
    return false;
  }

  /** Roughly the bytes that the groups take, beyond a few for each. */
  default long extraBytes() {
    return 0;
  }

  /** Forgets all groups, and removes what has spilled. */
  default void clear() {}
}

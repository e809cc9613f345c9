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

  /** Sets a row of a vector that was reset. The group may take more rows afterwards. */
  void writeResult(int group, ColumnVector out, int row);

  /** Roughly the bytes that the groups take, beyond a few for each. */
  default long extraBytes() {
    return 0;
  }

  /** Forgets all groups. */
  default void clear() {}
}

package dev.forager.exec.window;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** One call's value for each row. It sees every row, in order. */
@FunctionalInterface
interface WindowFunction {
  /** Sets a row of a vector that was reset. */
  void compute(CurrentRow row, ColumnVector out, int outRow);

  /** Removes what has spilled. */
  default void close() {}
}

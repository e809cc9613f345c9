package dev.forager.vector;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Whatever takes the batches next, on the same thread. */
@FunctionalInterface
public interface BatchSink {
  /**
   * Takes at most {@link Vectors#BATCH_ROWS} rows. The batch and the bytes that it points to belong
   * to the caller and last only for this call, so a sink changes nothing in it and copies what it
   * keeps. The batch may have a selection, any vector may be repeating, and the vector of a column
   * that nobody reads may be null.
   */
  void accept(VectorizedRowBatch batch) throws IOException;
}

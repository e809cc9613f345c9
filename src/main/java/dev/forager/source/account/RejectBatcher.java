package dev.forager.source.account;

import dev.forager.vector.BatchSink;
import dev.forager.vector.RejectRow;
import dev.forager.vector.Vectors;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Gathers rejected lines into batches for the rejects table. */
public final class RejectBatcher {
  /** A batch of long lines is passed on early. */
  private static final int MOST_BYTES = 1 << 20;

  private final BatchSink sink;
  private @Nullable VectorizedRowBatch batch;
  private long heldBytes;

  public RejectBatcher(BatchSink sink) {
    this.sink = sink;
  }

  public void add(String file, long offset, String reason, String line, byte[] raw)
      throws IOException {
    if (batch == null) {
      batch = Vectors.batch(RejectRow.COLUMNS);
      batch.size = 0;
    }
    int row = batch.size++;
    RejectRow.setPlace(batch, row, file, offset);
    RejectRow.setContent(batch, row, reason, line, raw);
    heldBytes += raw.length;
    if (batch.size == Vectors.BATCH_ROWS || heldBytes > MOST_BYTES) {
      flush();
    }
  }

  public void flush() throws IOException {
    if (batch != null) {
      sink.accept(batch);
      batch = null;
      heldBytes = 0;
    }
  }
}

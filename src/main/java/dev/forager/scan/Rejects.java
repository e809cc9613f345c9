package dev.forager.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.plan.Column;
import dev.forager.vector.BatchSink;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Gathers rejected lines into batches for the rejects table. */
public final class Rejects {
  /** {@code line} is the decoded text, and {@code raw} the file's own bytes. */
  public static final List<Column> COLUMNS =
      List.of(
          new Column("file", "string"),
          new Column("byte_offset", "bigint"),
          new Column("reason", "string"),
          new Column("line", "string"),
          new Column("raw", "binary"));

  /** A batch of long lines is passed on early. */
  private static final int MOST_BYTES = 1 << 20;

  private final BatchSink sink;
  private @Nullable VectorizedRowBatch batch;
  private long heldBytes;

  Rejects(BatchSink sink) {
    this.sink = sink;
  }

  void add(String file, long offset, String reason, String line, byte[] raw) throws IOException {
    if (batch == null) {
      batch = Vectors.batch(COLUMNS);
      batch.size = 0;
    }
    int row = batch.size++;
    set(batch.cols[0], row, file.getBytes(UTF_8));
    ((LongColumnVector) batch.cols[1]).vector[row] = offset;
    set(batch.cols[2], row, reason.getBytes(UTF_8));
    set(batch.cols[3], row, line.getBytes(UTF_8));
    set(batch.cols[4], row, raw);
    heldBytes += raw.length;
    if (batch.size == Vectors.BATCH_ROWS || heldBytes > MOST_BYTES) {
      flush();
    }
  }

  void flush() throws IOException {
    if (batch != null) {
      sink.accept(batch);
      batch = null;
      heldBytes = 0;
    }
  }

  private static void set(ColumnVector vector, int row, byte[] bytes) {
    ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
  }
}

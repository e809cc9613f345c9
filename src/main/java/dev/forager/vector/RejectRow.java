package dev.forager.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.plan.Column;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** The layout of a rejects table's rows, for bad lines and for unwritable rows alike. */
public final class RejectRow {
  /** {@code line} is the decoded text, and {@code raw} the file's own bytes. */
  public static final List<Column> COLUMNS =
      List.of(
          new Column("file", "string"),
          new Column("byte_offset", "bigint"),
          new Column("reason", "string"),
          new Column("line", "string"),
          new Column("raw", "binary"));

  private RejectRow() {}

  public static void setPlace(VectorizedRowBatch batch, int row, String file, long offset) {
    set(batch.cols[0], row, file.getBytes(UTF_8));
    ((LongColumnVector) batch.cols[1]).vector[row] = offset;
  }

  public static void setNoPlace(VectorizedRowBatch batch, int row) {
    Vectors.setNull(batch.cols[0], row);
    Vectors.setNull(batch.cols[1], row);
  }

  /** The batch keeps {@code raw} itself, not a copy. */
  public static void setContent(
      VectorizedRowBatch batch, int row, String reason, String line, byte[] raw) {
    set(batch.cols[2], row, reason.getBytes(UTF_8));
    set(batch.cols[3], row, line.getBytes(UTF_8));
    set(batch.cols[4], row, raw);
  }

  public static String reason(VectorizedRowBatch batch, int row) {
    return ((BytesColumnVector) batch.cols[2]).toString(row);
  }

  private static void set(ColumnVector vector, int row, byte[] bytes) {
    ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
  }
}

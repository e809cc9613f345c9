package dev.forager.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.plan.Column;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows that a table cannot hold, and passes them on as rejects. Such a row no longer has
 * a source line, so its line is the row as {@code SELECT *} would print it.
 */
final class UnwritableRows {
  private static final List<Column> REJECT_COLUMNS =
      List.of(
          new Column("file", "string"),
          new Column("byte_offset", "bigint"),
          new Column("reason", "string"),
          new Column("line", "string"),
          new Column("raw", "binary"));

  private record Scratch(RowText text, VectorizedRowBatch row, VectorizedRowBatch reject) {}

  private final List<Column> columns;
  private final BatchSink sink;

  private @Nullable Scratch scratch;
  private long count;

  UnwritableRows(List<Column> columns, BatchSink sink) {
    this.columns = columns;
    this.sink = sink;
  }

  RowFile.Refusals of(List<String> partition) {
    return (rows, position, reason) -> add(rows, position, partition, reason);
  }

  long count() {
    return count;
  }

  private void add(Rows rows, int position, List<String> partition, String reason)
      throws IOException {
    if (scratch == null) {
      VectorizedRowBatch reject = Vectors.batch(REJECT_COLUMNS);
      reject.size = 1;
      for (int unknown = 0; unknown < 2; unknown++) {
        reject.cols[unknown].noNulls = false;
        reject.cols[unknown].isNull[0] = true;
      }
      scratch = new Scratch(new RowText(columns), new VectorizedRowBatch(columns.size()), reject);
    }
    Arrays.setAll(scratch.row().cols, rows::column);
    List<String> cells = scratch.text().cells(scratch.row(), position);
    String line = String.join("\t", Stream.concat(cells.stream(), partition.stream()).toList());
    int column = 2;
    for (String text : List.of(reason, line, line)) {
      byte[] bytes = text.getBytes(UTF_8);
      ((BytesColumnVector) scratch.reject().cols[column++]).setRef(0, bytes, 0, bytes.length);
    }
    sink.accept(scratch.reject());
    count++;
  }
}

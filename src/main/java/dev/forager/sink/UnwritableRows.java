package dev.forager.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.plan.Column;
import dev.forager.sink.file.RowFile;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RejectRow;
import dev.forager.vector.RowSelection;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows that a table cannot hold, and passes them on as rejects. Such a row no longer has
 * a source line, so its line is the row as {@code SELECT *} would print it.
 */
final class UnwritableRows {
  private record Scratch(RowText text, VectorizedRowBatch row, VectorizedRowBatch reject) {}

  private final List<Column> columns;
  private final BatchSink sink;

  private @Nullable Scratch scratch;
  private long count;

  UnwritableRows(List<Column> columns, BatchSink sink) {
    this.columns = columns;
    this.sink = sink;
  }

  RowFile.RefusedRows of(List<String> partition) {
    return (rows, position, reason) -> add(rows, position, partition, reason);
  }

  long count() {
    return count;
  }

  private void add(RowSelection rows, int position, List<String> partition, String reason)
      throws IOException {
    if (scratch == null) {
      VectorizedRowBatch reject = Vectors.batch(RejectRow.COLUMNS);
      reject.size = 1;
      RejectRow.setNoPlace(reject, 0);
      scratch = new Scratch(new RowText(columns), new VectorizedRowBatch(columns.size()), reject);
    }
    byte[] raw = print(scratch, rows, position, partition);
    RejectRow.setContent(scratch.reject(), 0, reason, new String(raw, UTF_8), raw);
    sink.accept(scratch.reject());
    count++;
  }

  private static byte[] print(
      Scratch scratch, RowSelection rows, int position, List<String> partition) throws IOException {
    VectorizedRowBatch row = scratch.row();
    Arrays.setAll(row.cols, rows::column);
    row.selectedInUse = true;
    row.selected[0] = position;
    row.size = 1;
    Buffer text = new Buffer();
    scratch.text().print(row, text);
    text.setLength(text.length() - "\n".length());
    for (String value : partition) {
      text.write(("\t" + value).getBytes(UTF_8));
    }
    return Arrays.copyOf(text.array(), text.length());
  }
}

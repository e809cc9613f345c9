package dev.forager.sink.orc;

import dev.forager.plan.Column;
import dev.forager.sink.file.LossyValue;
import dev.forager.sink.file.RowFile;
import dev.forager.sink.file.ValueGuard;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Arranges rows as orc-core needs them. It would take a selection, but one gap at a time, which is
 * slow. It also misreads a repeating struct, and a list whose null flags are stale.
 */
final class OrcBatch {
  private final List<Column> columns;
  private final ValueGuard times;
  private final VectorizedRowBatch copies;
  private final VectorizedRowBatch result;

  OrcBatch(List<Column> columns) {
    this.columns = columns;
    this.times = new ValueGuard(columns, List.of(LossyValue.lastSecondOf1969()));
    this.copies = Vectors.batch(columns);
    this.result = new VectorizedRowBatch(columns.size());
  }

  /** The rows that ORC can hold, with no selection. The result lasts until the next call. */
  VectorizedRowBatch arrange(RowSelection offered, RowFile.RefusedRows refusals)
      throws IOException {
    RowSelection rows = times.admit(offered, refusals);
    boolean dense = rows.isDense();
    for (int column = 0; column < columns.size(); column++) {
      ColumnVector vector = rows.column(column);
      ColumnVector copy = copies.cols[column];
      boolean nested =
          vector instanceof StructColumnVector || vector instanceof MultiValuedColumnVector;
      if (!nested && (dense || vector.isRepeating)) {
        result.cols[column] = vector;
      } else {
        copy.reset();
        rows.share(column, copy);
        result.cols[column] = copy;
      }
    }
    result.size = rows.count();
    return result;
  }
}

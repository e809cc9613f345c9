package dev.forager.output;

import dev.forager.plan.Column;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Arranges rows as orc-core needs them. It would take a selection, but one gap at a time, which is
 * slow. It also misreads a repeating struct, and a list whose null flags are stale.
 */
final class OrcBatch {
  private final List<Column> columns;
  private final int[] timeColumns;
  private final VectorizedRowBatch copies;
  private final VectorizedRowBatch result;
  private final int[] kept = new int[Vectors.BATCH_ROWS];

  OrcBatch(List<Column> columns) {
    this.columns = columns;
    this.timeColumns =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).type().contains("timestamp"))
            .toArray();
    this.copies = Vectors.batch(columns);
    this.result = new VectorizedRowBatch(columns.size());
  }

  /** The rows that ORC can hold, with no selection. The result lasts until the next call. */
  VectorizedRowBatch arrange(Rows offered, RowFile.Refusals refusals) throws IOException {
    Rows rows = offered;
    for (int column : timeColumns) {
      rows = withoutLostSecond(rows, column, refusals);
    }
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

  private Rows withoutLostSecond(Rows rows, int column, RowFile.Refusals refusals)
      throws IOException {
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      int position = rows.position(i);
      if (holdsLostSecond(rows.column(column), position)) {
        String name = columns.get(column).name();
        refusals.add(rows, position, name + ": ORC cannot hold a fraction of 1969-12-31 23:59:59");
      } else {
        kept[count++] = position;
      }
    }
    return count == rows.count() ? rows : rows.select(kept, count);
  }

  /** ORC rounds seconds towards 1970, so a time just before it reads back a second later. */
  private static boolean holdsLostSecond(ColumnVector vector, int position) {
    int slot = Vectors.slot(vector, position);
    if (Vectors.isNull(vector, slot)) {
      return false;
    }
    if (vector instanceof TimestampColumnVector times) {
      return times.time[slot] < 0 && times.time[slot] > -1000;
    }
    boolean found = false;
    if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        found |= holdsLostSecond(field, slot);
      }
    } else if (vector instanceof MultiValuedColumnVector many) {
      int first = (int) many.offsets[slot];
      for (int i = first; i < first + many.lengths[slot]; i++) {
        found |=
            many instanceof MapColumnVector map
                ? holdsLostSecond(map.keys, i) || holdsLostSecond(map.values, i)
                : holdsLostSecond(((ListColumnVector) many).child, i);
      }
    }
    return found;
  }
}

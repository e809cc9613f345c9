package dev.forager.vector;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Some rows of a batch, borrowed for one call. */
public final class RowSelection {
  private static final int[] IN_ORDER = IntStream.range(0, Vectors.BATCH_ROWS).toArray();

  private final ColumnVector[] columns;
  private final int[] positions;
  private final int count;

  private RowSelection(ColumnVector[] columns, int[] positions, int count) {
    this.columns = columns;
    this.positions = positions;
    this.count = count;
  }

  public static RowSelection of(VectorizedRowBatch batch) {
    return new RowSelection(
        batch.cols, batch.selectedInUse ? batch.selected : IN_ORDER, batch.size);
  }

  /** The rows at the first {@code count} of the given positions in the same vectors. */
  public RowSelection select(int[] positions, int count) {
    return new RowSelection(columns, positions, count);
  }

  public int count() {
    return count;
  }

  /** Where the i-th of these rows is in the vectors. */
  public int position(int i) {
    return positions[i];
  }

  public ColumnVector column(int index) {
    return columns[index];
  }

  /** Whether the rows are the first ones of the vectors, with no gaps. */
  public boolean isDense() {
    return Arrays.equals(positions, 0, count, IN_ORDER, 0, count);
  }

  /** Puts one column of these rows at the start of a vector, without copying text. */
  public void share(int column, ColumnVector to) {
    VectorCopy.share(columns[column], positions, to, IN_ORDER, count);
  }
}

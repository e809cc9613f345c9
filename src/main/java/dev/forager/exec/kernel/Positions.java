package dev.forager.exec.kernel;

import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Positions in the vectors of a batch. Its owner refills it for each batch. */
public final class Positions {
  private final int[] positions = new int[Vectors.BATCH_ROWS];
  private int size;

  /** The first {@code count} rows. */
  public static Positions first(int count) {
    Positions rows = new Positions();
    rows.setFirst(count);
    return rows;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public boolean isFull() {
    return size == positions.length;
  }

  public int get(int i) {
    return positions[i];
  }

  /** The array behind this list, for bulk copies. Only the first {@link #size} entries count. */
  public int[] positions() {
    return positions;
  }

  public void clear() {
    size = 0;
  }

  public void add(int row) {
    positions[size++] = row;
  }

  public void setFirst(int count) {
    for (int i = 0; i < count; i++) {
      positions[i] = i;
    }
    size = count;
  }

  public void set(int[] rows, int start, int count) {
    System.arraycopy(rows, start, positions, 0, count);
    size = count;
  }

  /** Becomes those of {@code rows} for which a boolean kernel is true. */
  public void setWhere(Kernel condition, Positions rows) {
    ColumnVector truth = condition.evaluate(rows);
    clear();
    for (int i = 0; i < rows.size(); i++) {
      if (Cells.isTrue(truth, rows.get(i))) {
        add(rows.get(i));
      }
    }
  }
}

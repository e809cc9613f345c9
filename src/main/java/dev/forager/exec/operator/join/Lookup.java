package dev.forager.exec.operator.join;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.Gather;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.KeyTable;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Downstream;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** The right side of a join, in memory. The rows of each key are chained in the order they came. */
final class Lookup implements Downstream {
  private final JoinKeys.Side keyColumns;
  private final LookupBudget budget;
  private final RowStore store;
  private final KeyTable keys = new KeyTable();
  private final Positions matchable = new Positions();
  private int[] firstOfKey = new int[Vectors.BATCH_ROWS];
  private int[] lastOfKey = new int[Vectors.BATCH_ROWS];
  private int[] nextOfRow = new int[Vectors.BATCH_ROWS];
  private boolean loaded;

  Lookup(InputColumns input, JoinKeys.Side keyColumns, LookupBudget budget) {
    this.keyColumns = keyColumns;
    this.budget = budget;
    this.store = new RowStore(input, budget);
  }

  InputColumns gathered(Frame frame, Positions origins) {
    return store.gathered(frame, origins);
  }

  boolean isLoaded() {
    return loaded;
  }

  /** The first stored row that has the key of this row, or {@link Gather#NOWHERE}. */
  int first(ColumnVector[] key, int row) {
    int number = keys.find(key, row);
    return number == KeyTable.ABSENT ? Gather.NOWHERE : firstOfKey[number];
  }

  int next(int storedRow) {
    return nextOfRow[storedRow];
  }

  @Override
  public void accept(Positions rows) {
    keyColumns.keepMatchable(rows, matchable);
    ColumnVector[] key = keyColumns.evaluate(rows);
    int start = store.size();
    store.add(matchable);
    if (store.size() > nextOfRow.length) {
      nextOfRow = Arrays.copyOf(nextOfRow, nextOfRow.length * 2);
      firstOfKey = Arrays.copyOf(firstOfKey, nextOfRow.length);
      lastOfKey = Arrays.copyOf(lastOfKey, nextOfRow.length);
    }
    for (int i = 0; i < matchable.size(); i++) {
      chain(key, matchable.get(i), start + i);
    }
  }

  private void chain(ColumnVector[] key, int row, int storedRow) {
    int next = keys.size();
    long before = keys.footprint();
    int number = keys.add(key, row);
    if (number == next) {
      budget.spend(keys.footprint() - before);
      firstOfKey[number] = storedRow;
    } else {
      nextOfRow[lastOfKey[number]] = storedRow;
    }
    lastOfKey[number] = storedRow;
    nextOfRow[storedRow] = Gather.NOWHERE;
  }

  @Override
  public void end() {
    loaded = true;
  }

  @Override
  public boolean wantsRows() {
    return true;
  }
}

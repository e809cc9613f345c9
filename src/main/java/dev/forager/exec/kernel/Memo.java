package dev.forager.exec.kernel;

import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Remembers a slow, pure function's results, because logs repeat their values. It holds a bounded
 * number, and steps aside for a while when values turn out not to repeat.
 */
public final class Memo implements RowFunction {
  private static final int MAX_ENTRIES = 8192;
  private static final long MAX_BYTES = 1 << 20;

  /** Long enough that a column of unique values spends under 5% of its rows on lookups. */
  private static final int REST_ROWS = 25 * MAX_ENTRIES;

  private final RowFunction function;
  private final int[] varying;
  private final ColumnVector[] key;
  private final KeyTable keys = new KeyTable();
  private final ColumnVector results;
  private long resultBytes;
  private long hits;
  private int resting;

  private Memo(RowFunction function, int[] varying, TypeInfo type) {
    this.function = function;
    this.varying = varying;
    this.key = new ColumnVector[varying.length];
    this.results = Vectors.create(type);
  }

  /** The function, which must take every value, with a memory if its arguments can be keys. */
  public static RowFunction of(RowFunction function, List<Kernel> arguments, TypeInfo type) {
    int[] varying =
        IntStream.range(0, arguments.size())
            .filter(i -> !(arguments.get(i) instanceof Constant))
            .toArray();
    boolean keyed = Arrays.stream(varying).allMatch(i -> KeyTable.holds(arguments.get(i).type()));
    return keyed && varying.length > 0 ? new Memo(function, varying, type) : function;
  }

  @Override
  public boolean takesNulls() {
    return function.takesNulls();
  }

  @Override
  public boolean apply(ColumnVector[] arguments, int row, ColumnVector out) {
    if (resting > 0) {
      resting--;
      return function.apply(arguments, row, out);
    }
    for (int i = 0; i < varying.length; i++) {
      key[i] = arguments[varying[i]];
    }
    int entry = keys.find(key, row);
    if (entry != KeyTable.ABSENT) {
      hits++;
      VectorCopy.row(results, entry, out, row);
    } else if (function.apply(arguments, row, out)) {
      remember(out, row);
    } else {
      return false;
    }
    return true;
  }

  private void remember(ColumnVector out, int row) {
    resultBytes += Cells.footprint(out, row);
    if (keys.size() < MAX_ENTRIES && resultBytes + keys.footprint() < MAX_BYTES) {
      int entry = keys.add(key, row);
      Vectors.reserve(results, entry + 1);
      VectorCopy.row(out, row, results, entry);
      return;
    }
    resting = hits < keys.size() / 4 ? REST_ROWS : 0;
    keys.clear();
    results.reset();
    resultBytes = 0;
    hits = 0;
  }
}

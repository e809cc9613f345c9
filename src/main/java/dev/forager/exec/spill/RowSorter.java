package dev.forager.exec.spill;

import com.google.common.collect.Lists;
import dev.forager.bytes.Buffer;
import dev.forager.bytes.KeySort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sorts packed rows by their keys, and keeps equal ones in the order in which they came. What does
 * not fit in its memory goes to disk in sorted runs. After {@link #clear} it takes rows again.
 */
public final class RowSorter implements AutoCloseable {
  /** A larger run is no faster, since each step of its sort misses the processor's caches. */
  private static final long LARGEST_RUN = 32 << 20;

  /** Three numbers in the index, and three in the sort. */
  private static final int ROW_OVERHEAD = 6 * Integer.BYTES;

  private final LongSupplier memory;
  private final long limit;
  private final Buffer rows = new Buffer();
  private final PackedRow view = new PackedRow();
  private int[] starts = new int[0];
  private int[] keyStarts = new int[0];
  private int[] keyLengths = new int[0];
  private int count;
  private SpillFile file = new SpillFile();
  private List<Long> runs = new ArrayList<>();

  public RowSorter(LongSupplier memory) {
    this(memory, Long.MAX_VALUE);
  }

  /** A sorter that gives only the first {@code limit} rows. */
  public RowSorter(LongSupplier memory, long limit) {
    this.memory = memory;
    this.limit = limit;
  }

  public void add(PackedRow row) {
    int start = rows.length();
    row.appendTo(rows);
    index(start);
  }

  /** Adds the rows of a compressed block. */
  public void addBlock(byte[] block) {
    int start = rows.length();
    Blocks.decompress(block, rows);
    index(start);
  }

  private void index(int first) {
    for (int start = first; start < rows.length(); start = view.end()) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, count + count / 2 + 64);
        keyStarts = Arrays.copyOf(keyStarts, starts.length);
        keyLengths = Arrays.copyOf(keyLengths, starts.length);
      }
      view.point(rows.array(), start);
      starts[count] = start;
      keyStarts[count] = view.keyStart();
      keyLengths[count++] = view.keyLength();
    }
    if (rows.length() + (long) count * ROW_OVERHEAD > Math.min(memory.getAsLong(), LARGEST_RUN)) {
      spill();
    }
  }

  private void spill() {
    runs.add(write(inMemory()));
    rows.clear();
    count = 0;
  }

  /** All rows so far. The cursor lasts until the sorter is changed. */
  public RowCursor sorted() {
    if (runs.isEmpty()) {
      return limited(inMemory());
    }
    spill();
    rows.release();
    int width = (int) Math.max(4, Math.min(memory.getAsLong() / (2 * Blocks.BYTES), 1024));
    while (runs.size() > width) {
      List<Long> fewer = new ArrayList<>();
      Lists.partition(runs, width).forEach(neighbours -> fewer.add(write(merged(neighbours))));
      runs = fewer;
    }
    return limited(merged(runs));
  }

  private RowCursor inMemory() {
    int[] order = KeySort.ids(rows.array(), keyStarts, keyLengths, count);
    return new RowCursor() {
      private int next;

      @Override
      public @Nullable PackedRow next() {
        if (next == order.length) {
          return null;
        }
        view.point(rows.array(), starts[order[next++]]);
        return view;
      }
    };
  }

  private RowCursor limited(RowCursor all) {
    long[] given = {0};
    return limit == Long.MAX_VALUE ? all : () -> given[0]++ < limit ? all.next() : null;
  }

  private long write(RowCursor sorted) {
    RowCursor wanted = limited(sorted);
    Buffer block = new Buffer();
    long chain = SpillFile.NONE;
    for (PackedRow row = wanted.next(); row != null; row = wanted.next()) {
      row.appendTo(block);
      if (block.length() >= Blocks.BYTES) {
        chain = file.append(chain, block);
        block.clear();
      }
    }
    return block.length() == 0 ? chain : file.append(chain, block);
  }

  private RowCursor merged(List<Long> chains) {
    return new RunMerge(file, chains);
  }

  public void clear() {
    rows.clear();
    count = 0;
    if (!runs.isEmpty()) {
      runs.clear();
      file.close();
      file = new SpillFile();
    }
  }

  @Override
  public void close() {
    file.close();
  }
}

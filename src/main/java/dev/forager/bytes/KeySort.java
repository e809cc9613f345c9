package dev.forager.bytes;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Orders the keys of a {@link ByteTable} by their unsigned bytes. It sorts numbers that each hold
 * four bytes of a key and its id, so that no comparison has to fetch a key, and then sorts each run
 * of equal numbers by the bytes that follow.
 */
public final class KeySort {
  /** A key takes at least eight bytes of one array, so there are no more ids than this allows. */
  private static final int ID_BITS = 28;

  private static final int LENGTH_BITS = 3;
  private static final int STEP = Integer.BYTES;

  /** Entries whose keys share their first {@code depth} bytes. */
  private record Tie(int from, int to, int depth) {}

  private final ByteTable table;
  private final long[] entries;
  private final Deque<Tie> ties = new ArrayDeque<>();

  private KeySort(ByteTable table) {
    this.table = table;
    this.entries = new long[table.size()];
    Arrays.setAll(entries, id -> id);
  }

  /** The ids, from that of the least key. */
  public static int[] ids(ByteTable table) {
    KeySort sort = new KeySort(table);
    sort.queue(0, table.size(), 0);
    while (!sort.ties.isEmpty()) {
      sort.split(sort.ties.pop());
    }
    int[] ids = new int[table.size()];
    Arrays.setAll(ids, sort::id);
    return ids;
  }

  private void queue(int from, int to, int depth) {
    if (to - from > 1) {
      ties.push(new Tie(from, to, depth));
    }
  }

  private void split(Tie tie) {
    int depth = sharedLength(tie);
    for (int i = tie.from(); i < tie.to(); i++) {
      entries[i] = rank(id(i), depth) << ID_BITS | id(i);
    }
    Arrays.sort(entries, tie.from(), tie.to());
    int from = tie.from();
    for (int i = from + 1; i <= tie.to(); i++) {
      if (i == tie.to() || entries[i] >>> ID_BITS != entries[from] >>> ID_BITS) {
        queue(from, i, depth + STEP);
        from = i;
      }
    }
  }

  /** URLs and user agents have long beginnings in common, which need no sorting. */
  private int sharedLength(Tie tie) {
    byte[] keys = table.keys();
    int depth = tie.depth();
    int first = table.start(id(tie.from()));
    int shared = table.length(id(tie.from()));
    for (int i = tie.from() + 1; i < tie.to() && shared > depth; i++) {
      int other = table.start(id(i));
      shared = Math.min(shared, table.length(id(i)));
      int differs =
          Arrays.mismatch(keys, first + depth, first + shared, keys, other + depth, other + shared);
      shared = differs < 0 ? shared : depth + differs;
    }
    return shared;
  }

  /** The next bytes, and how many they are, since a key that ends precedes one with a zero. */
  private long rank(int id, int depth) {
    byte[] keys = table.keys();
    int start = table.start(id) + depth;
    int count = Math.min(STEP, table.length(id) - depth);
    long rank = 0;
    for (int i = 0; i < STEP; i++) {
      rank = rank << Byte.SIZE | (i < count ? keys[start + i] & 0xff : 0);
    }
    return rank << LENGTH_BITS | count;
  }

  private int id(int index) {
    return (int) entries[index] & ((1 << ID_BITS) - 1);
  }
}

package dev.forager.bytes;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Orders byte strings by their unsigned bytes, and equal ones by their ids. It sorts numbers that
 * each hold a few bytes of a key and its id, so that no comparison has to fetch a key, and then
 * sorts each run of equal numbers by the bytes that follow.
 */
public final class KeySort {
  private static final int LENGTH_BITS = 3;

  /** So few keys are sorted faster by comparing them. */
  private static final int FEW = 6;

  /** Entries whose keys share their first {@code depth} bytes. */
  private record Tie(int from, int to, int depth) {}

  private final byte[] keys;
  private final int[] starts;
  private final int[] lengths;
  private final int idBits;
  private final int step;
  private final long[] entries;
  private final Deque<Tie> ties = new ArrayDeque<>();

  private KeySort(byte[] keys, int[] starts, int[] lengths, int count) {
    this.keys = keys;
    this.starts = starts;
    this.lengths = lengths;
    this.idBits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
    this.step = (Long.SIZE - 1 - LENGTH_BITS - idBits) / Byte.SIZE;
    this.entries = new long[count];
    Arrays.setAll(entries, id -> id);
  }

  /** The table's ids, from that of the least key. */
  public static int[] ids(ByteTable table) {
    int[] starts = new int[table.size()];
    int[] lengths = new int[table.size()];
    Arrays.setAll(starts, table::start);
    Arrays.setAll(lengths, table::length);
    return ids(table.keys(), starts, lengths, table.size());
  }

  /** The positions in {@code starts} of the first {@code count} keys, from that of the least. */
  public static int[] ids(byte[] keys, int[] starts, int[] lengths, int count) {
    KeySort sort = new KeySort(keys, starts, lengths, count);
    sort.order(0, count, 0);
    while (!sort.ties.isEmpty()) {
      sort.split(sort.ties.pop());
    }
    int[] ids = new int[count];
    Arrays.setAll(ids, sort::id);
    return ids;
  }

  private void order(int from, int to, int depth) {
    if (to - from > FEW) {
      ties.push(new Tie(from, to, depth));
      return;
    }
    for (int i = from + 1; i < to; i++) {
      int id = id(i);
      int at = i;
      for (; at > from && precedes(id, id(at - 1), depth); at--) {
        entries[at] = id(at - 1);
      }
      entries[at] = id;
    }
  }

  private boolean precedes(int one, int other, int depth) {
    int a = starts[one];
    int b = starts[other];
    return Arrays.compareUnsigned(
            keys, a + depth, a + lengths[one], keys, b + depth, b + lengths[other])
        < 0;
  }

  private void split(Tie tie) {
    int depth = sharedLength(tie);
    for (int i = tie.from(); i < tie.to(); i++) {
      entries[i] = rank(id(i), depth) << idBits | id(i);
    }
    Arrays.sort(entries, tie.from(), tie.to());
    int from = tie.from();
    long rank = entries[from] >>> idBits;
    for (int i = from + 1; i <= tie.to(); i++) {
      long next = i == tie.to() ? -1 : entries[i] >>> idBits;
      if (next != rank) {
        boolean goesOn = (rank & ((1 << LENGTH_BITS) - 1)) == step;
        if (goesOn && i - from > 1) {
          order(from, i, depth + step);
        }
        from = i;
        rank = next;
      }
    }
  }

  /** URLs and user agents have long beginnings in common, which need no sorting. */
  private int sharedLength(Tie tie) {
    int depth = tie.depth();
    int first = starts[id(tie.from())];
    int shared = lengths[id(tie.from())];
    for (int i = tie.from() + 1; i < tie.to() && shared > depth; i++) {
      int other = starts[id(i)];
      shared = Math.min(shared, lengths[id(i)]);
      int same = depth;
      while (same < shared) {
        long differing =
            ByteSearch.paddedWord(keys, first + same) ^ ByteSearch.paddedWord(keys, other + same);
        same += Long.numberOfTrailingZeros(differing) / Byte.SIZE;
        if (differing != 0) {
          shared = Math.min(shared, same);
        }
      }
    }
    return shared;
  }

  /** The next bytes, and how many they are, since a key that ends precedes one with a zero. */
  private long rank(int id, int depth) {
    int count = Math.min(step, lengths[id] - depth);
    long word = ByteSearch.paddedWord(keys, starts[id] + depth) & ~(-1L << (count * Byte.SIZE));
    return Long.reverseBytes(word) >>> (Long.SIZE - step * Byte.SIZE) << LENGTH_BITS | count;
  }

  private int id(int index) {
    return (int) (entries[index] & ((1L << idBits) - 1));
  }
}

package dev.forager.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** Numbers distinct byte strings from 0 in the order first seen, with no object for a key. */
public final class ByteTable {
  public static final int ABSENT = -1;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** A key's number and length lie just before it, so that one cache miss brings all three. */
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  // Strangers write the text in logs, and must not be able to choose keys that collide.
  private final ByteHash hashes =
      new ByteHash(ThreadLocalRandom.current().nextLong(), ThreadLocalRandom.current().nextLong());
  private final Buffer keys = new Buffer();

  /** Open addressing. A used slot holds the key's hash in its high half and its start below. */
  private long[] slots = new long[64];

  private int[] starts = new int[32];
  private int size;

  /** The key's number, which is the {@link #size()} before this call if the key is new. */
  public int add(byte[] bytes, int start, int length) {
    int hash = hashes.of(bytes, start, length);
    int found = probe(hash, bytes, start, length);
    if (found >= 0) {
      return found;
    }
    slots[~found] = (long) hash << 32 | (keys.length() + HEADER_BYTES);
    return append(bytes, start, length);
  }

  /** The key's number, or {@link #ABSENT}. */
  public int find(byte[] bytes, int start, int length) {
    return Math.max(probe(hashes.of(bytes, start, length), bytes, start, length), ABSENT);
  }

  /** Forgets the keys and keeps their memory. */
  public void clear() {
    Arrays.fill(slots, 0);
    keys.clear();
    size = 0;
  }

  /**
   * Brings into the processor's cache what adding these values will read. Its loads do not wait for
   * one another, so their misses overlap, which those of {@link #add} cannot.
   */
  public void prefetch(BytesColumnVector values, int count, int[] scratch) {
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      boolean isNull = !values.noNulls && values.isNull[i];
      scratch[i] =
          isNull ? 0 : hashes.of(values.vector[i], values.start[i], values.length[i]) & mask;
    }
    for (int i = 0; i < count; i++) {
      scratch[i] = Math.max((int) slots[scratch[i]], HEADER_BYTES);
    }
    byte[] known = keys.array();
    int last = keys.length() - 1;
    for (int i = 0; i < count; i++) {
      int key = scratch[i];
      // Stored only so that the compiler keeps the loads.
      scratch[i] = known[key - HEADER_BYTES] + known[Math.min(key + (values.length[i] & 63), last)];
    }
  }

  public int size() {
    return size;
  }

  /** The array in which each key has its {@link #start} and {@link #length}. */
  public byte[] keys() {
    return keys.array();
  }

  public int start(int id) {
    return starts[id];
  }

  public int length(int id) {
    return (int) INT.get(keys.array(), starts[id] - Integer.BYTES);
  }

  public long memory() {
    return keys.array().length + 8L * slots.length + 4L * starts.length;
  }

  /** The key's number, or the complement of the free slot where it belongs. */
  private int probe(int hash, byte[] bytes, int start, int length) {
    int mask = slots.length - 1;
    byte[] known = keys.array();
    for (int i = hash & mask; ; i = (i + 1) & mask) {
      long slot = slots[i];
      if (slot == 0) {
        return ~i;
      }
      int key = (int) slot;
      if ((int) (slot >>> 32) == hash
          && (int) INT.get(known, key - Integer.BYTES) == length
          && isSame(known, key, bytes, start, length)) {
        return (int) INT.get(known, key - HEADER_BYTES);
      }
    }
  }

  private int append(byte[] bytes, int start, int length) {
    int header = keys.length();
    keys.reserve(HEADER_BYTES + length);
    LONG.set(keys.array(), header, (long) length << 32 | size);
    keys.setLength(header + HEADER_BYTES);
    keys.write(bytes, start, length);
    starts[size++] = header + HEADER_BYTES;
    if (size == starts.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    starts = Arrays.copyOf(starts, old.length);
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int i = (int) (slot >>> 32) & mask;
        while (slots[i] != 0) {
          i = (i + 1) & mask;
        }
        slots[i] = slot;
      }
    }
  }

  /** The JDK's comparison costs more to set up than a short key takes to compare. */
  private static boolean isSame(byte[] a, int aStart, byte[] b, int bStart, int length) {
    if (length < 8 || length > 16) {
      return Arrays.equals(a, aStart, aStart + length, b, bStart, bStart + length);
    }
    return (long) LONG.get(a, aStart) == (long) LONG.get(b, bStart)
        && (long) LONG.get(a, aStart + length - 8) == (long) LONG.get(b, bStart + length - 8);
  }
}

package dev.forager.output;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Numbers distinct byte strings from 0 in the order first seen, with no object for a key. */
final class ByteTable {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  // Strangers write the text in logs, and must not be able to choose keys that collide.
  private final long seed = ThreadLocalRandom.current().nextLong();
  private final long salt = ThreadLocalRandom.current().nextLong();
  private final Buffer keys = new Buffer();

  /** Open addressing. A used slot holds the key's hash in its high half and number + 1 below. */
  private long[] slots = new long[64];

  private int[] starts = new int[33];
  private int size;

  /** The key's number, which is the {@link #size()} before this call if the key is new. */
  int add(byte[] bytes, int start, int length) {
    int hash = hash(bytes, start, length);
    int mask = slots.length - 1;
    for (int i = hash & mask; ; i = (i + 1) & mask) {
      long slot = slots[i];
      if (slot == 0) {
        slots[i] = (long) hash << 32 | (size + 1);
        return append(bytes, start, length);
      }
      int id = (int) slot - 1;
      if ((int) (slot >>> 32) == hash
          && Arrays.equals(
              keys.array(), starts[id], starts[id + 1], bytes, start, start + length)) {
        return id;
      }
    }
  }

  int size() {
    return size;
  }

  /** The array in which each key has its {@link #start} and {@link #length}. */
  byte[] keys() {
    return keys.array();
  }

  int start(int id) {
    return starts[id];
  }

  int length(int id) {
    return starts[id + 1] - starts[id];
  }

  long memory() {
    return keys.array().length + (long) Long.BYTES * slots.length + 4L * starts.length;
  }

  private int append(byte[] bytes, int start, int length) {
    keys.write(bytes, start, length);
    starts[++size] = keys.length();
    if (size == slots.length / 2) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    starts = Arrays.copyOf(starts, old.length + 1);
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

  /** Takes 16 bytes a step. The last step overlaps the one before, so there is no tail loop. */
  private int hash(byte[] bytes, int start, int length) {
    int end = start + length;
    long state = seed + length;
    long first = 0;
    long last = 0;
    if (length >= 8) {
      for (int i = start; i < end - 16; i += 16) {
        state = mix((long) LONG.get(bytes, i) ^ salt, (long) LONG.get(bytes, i + 8) ^ state);
      }
      first = (long) LONG.get(bytes, Math.max(start, end - 16));
      last = (long) LONG.get(bytes, end - 8);
    } else if (length >= 4) {
      first = (int) INT.get(bytes, start);
      last = (int) INT.get(bytes, end - 4);
    } else if (length > 0) {
      first = (bytes[start] & 0xff) << 8 | (bytes[start + length / 2] & 0xff);
      last = bytes[end - 1];
    }
    return (int) mix(mix(first ^ salt, last ^ state), 0x9E3779B97F4A7C15L);
  }

  private static long mix(long a, long b) {
    return (a * b) ^ Math.multiplyHigh(a, b);
  }
}

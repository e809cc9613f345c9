package dev.forager.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A fast hash of bytes. Equal seeds give equal hashes in every process. */
public record ByteHash(long seed, long salt) {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** Takes 16 bytes a step. The last step overlaps the one before, so there is no tail loop. */
  public int of(byte[] bytes, int start, int length) {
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
      first = (bytes[start] & 0xffL) << 8 | (bytes[start + length / 2] & 0xff);
      last = bytes[end - 1];
    }
    return (int) mix(mix(first ^ salt, last ^ state), 0x9E3779B97F4A7C15L);
  }

  private static long mix(long a, long b) {
    return (a * b) ^ Math.multiplyHigh(a, b);
  }
}

package dev.forager.source.file;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A 64-bit check of a run of bytes: CRC-32 and CRC-32C side by side. Both run at memory speed, and
 * the checks of a file's parts, which different tasks read, combine into that of the whole.
 */
public final class Checksum {
  private static final int CRC32_POLYNOMIAL = 0xEDB88320;
  private static final int CRC32C_POLYNOMIAL = 0x82F63B78;

  /** Polynomials are written with the lowest power in the highest bit. */
  private static final int ONE = 0x80000000;

  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();

  public static long of(byte[] bytes, int length) {
    Checksum checksum = new Checksum();
    checksum.add(bytes, 0, length);
    return checksum.value();
  }

  /** The checksum of one run followed by another. */
  public static long join(long first, long second, long secondLength) {
    int high = shift((int) (first >>> 32), secondLength, CRC32_POLYNOMIAL);
    int low = shift((int) first, secondLength, CRC32C_POLYNOMIAL);
    return ((long) high << 32 | Integer.toUnsignedLong(low)) ^ second;
  }

  public void add(byte[] bytes, int start, int end) {
    high.update(bytes, start, end - start);
    low.update(bytes, start, end - start);
  }

  public long value() {
    return high.getValue() << 32 | low.getValue();
  }

  /** Multiplies by x to the power of eight times the length, by repeated squaring. */
  private static int shift(int crc, long length, int polynomial) {
    int product = crc;
    int power = ONE >>> Byte.SIZE;
    for (long rest = length; rest > 0 && product != 0; rest >>>= 1) {
      if ((rest & 1) != 0) {
        product = multiply(product, power, polynomial);
      }
      power = multiply(power, power, polynomial);
    }
    return product;
  }

  private static int multiply(int one, int other, int polynomial) {
    int product = 0;
    int term = other;
    for (int bit = ONE; bit != 0; bit >>>= 1) {
      product ^= (one & bit) == 0 ? 0 : term;
      term = (term >>> 1) ^ ((term & 1) == 0 ? 0 : polynomial);
    }
    return product;
  }
}

package dev.forager.bytes;

/** A position in an array, from which {@link Buffer}'s numbers are read back. */
public final class ByteReader {
  private byte[] bytes = new byte[0];
  private int position;

  public void point(byte[] array, int start) {
    bytes = array;
    position = start;
  }

  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public void skip(int count) {
    position += count;
  }

  /** The next byte, from 0 to 255, which stays unread. */
  public int peek() {
    return bytes[position] & 0xff;
  }

  public long readLong() {
    position += Long.BYTES;
    return Long.reverseBytes(ByteSearch.paddedWord(bytes, position - Long.BYTES));
  }

  /** Reads what {@link Buffer#writeWhole} wrote. */
  public long readWhole() {
    int header = bytes[position] ^ Byte.MIN_VALUE;
    int count = header ^ (header >> 31);
    long word = Long.reverseBytes(ByteSearch.paddedWord(bytes, position + 1));
    position += 1 + count;
    long sign = header >> 31;
    return count == 0 ? sign : ((word ^ sign) >>> (Long.SIZE - count * Byte.SIZE)) ^ sign;
  }

  /** Reads what {@link Buffer#writeLength} wrote. */
  public int readLength() {
    int length = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      length |= (next & 0x7f) << shift;
      if (next >= 0) {
        return length;
      }
    }
  }
}

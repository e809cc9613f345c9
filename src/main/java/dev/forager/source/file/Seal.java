package dev.forager.source.file;

/**
 * A checksum of a file's first and last stored bytes. It costs two small reads, and it changes when
 * rotation puts another file under the same name.
 */
public final class Seal {
  private static final int BYTES = 4096;

  private Seal() {}

  /** The seal of the file's first {@code length} bytes. */
  public static long of(StoredBytes stored, long length) {
    byte[] bytes = new byte[(int) Math.min(length, 2 * BYTES)];
    int front = Math.min(bytes.length, BYTES);
    int back = bytes.length - front;
    stored.read(0, bytes, 0, front);
    stored.read(length - back, bytes, front, back);
    return Checksum.of(bytes, bytes.length);
  }
}

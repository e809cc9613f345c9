package dev.forager.source.codec;

import io.airlift.compress.Decompressor;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The plain bytes of a file that is a series of compressed chunks with headers between them. */
abstract class FramedStream extends BlockStream {
  /** Far above what writers use. It keeps a corrupt length from filling the heap. */
  static final int LARGEST_CHUNK = 32 << 20;

  final DataInputStream in;
  private final Decompressor decompressor;

  private byte[] stored = new byte[0];
  private byte[] plain = new byte[0];
  private int position;
  private int limit;

  FramedStream(BufferedInputStream in, Decompressor decompressor) {
    this.in = new DataInputStream(in);
    this.decompressor = decompressor;
  }

  /** Reads the next header or chunk. Returns false at a proper end of the file. */
  abstract boolean advance() throws IOException;

  @Override
  public final int read(byte[] into, int at, int length) throws IOException {
    while (position == limit) {
      if (!advance()) {
        return -1;
      }
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(plain, position, into, at, count);
    position += count;
    return count;
  }

  /** Makes a compressed chunk the next to be read, and returns its plain bytes. */
  final ByteBuffer unpack(int length, int room) throws IOException {
    stored = stored.length < length ? new byte[length] : stored;
    plain = plain.length < room ? new byte[room] : plain;
    in.readFully(stored, 0, length);
    return next(decompressor.decompress(stored, 0, length, plain, 0, room));
  }

  /** The same for a chunk that is stored as it is. */
  final ByteBuffer copy(int length) throws IOException {
    plain = plain.length < length ? new byte[length] : plain;
    in.readFully(plain, 0, length);
    return next(length);
  }

  private ByteBuffer next(int length) {
    position = 0;
    limit = length;
    return ByteBuffer.wrap(plain, 0, length);
  }

  final int readLength(int largest) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > largest) {
      throw new IOException("a block claims " + Integer.toUnsignedString(length) + " bytes");
    }
    return length;
  }
}

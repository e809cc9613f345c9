package dev.forager.input;

import io.airlift.compress.Decompressor;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;

/**
 * Hadoop's framing of Snappy, LZ4 and LZO: each block is its plain length, then chunks that each
 * begin with their stored length. The libraries' streams for it take some cut files for whole, and
 * allocate whatever a corrupt length says.
 */
final class HadoopBlocks extends BlockStream {
  private static final int LARGEST_CHUNK = 32 << 20;

  private final DataInputStream in;
  private final Decompressor decompressor;

  private byte[] stored = new byte[0];
  private byte[] plain = new byte[0];
  private int position;
  private int limit;
  private int leftInBlock;

  HadoopBlocks(BufferedInputStream in, Decompressor decompressor) {
    this.in = new DataInputStream(in);
    this.decompressor = decompressor;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    while (position == limit) {
      if (leftInBlock > 0) {
        readChunk();
      } else if (isAtEnd()) {
        return -1;
      } else {
        leftInBlock = readLength(Integer.MAX_VALUE);
      }
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(plain, position, into, at, count);
    position += count;
    return count;
  }

  private boolean isAtEnd() throws IOException {
    in.mark(1);
    boolean atEnd = in.read() < 0;
    in.reset();
    return atEnd;
  }

  private void readChunk() throws IOException {
    int length = readLength(LARGEST_CHUNK);
    int room = Math.min(leftInBlock, LARGEST_CHUNK);
    stored = stored.length < length ? new byte[length] : stored;
    plain = plain.length < room ? new byte[room] : plain;
    in.readFully(stored, 0, length);
    position = 0;
    limit = decompressor.decompress(stored, 0, length, plain, 0, room);
    leftInBlock -= limit;
  }

  private int readLength(int largest) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > largest) {
      throw new IOException("a block claims " + Integer.toUnsignedString(length) + " bytes");
    }
    return length;
  }
}

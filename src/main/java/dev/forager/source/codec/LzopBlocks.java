package dev.forager.source.codec;

import io.airlift.compress.lzo.LzoDecompressor;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.Adler32;
import java.util.zip.CRC32;

/**
 * The framing of lzop and of Hadoop's {@code .lzo} files. The library's stream for it refuses what
 * {@code lzop -9} writes, and silently stops after the first of several joined files.
 */
final class LzopBlocks extends FramedStream {
  private static final int SIGNATURE_BYTES = 9;
  private static final int OLDEST_VERSION = 0x0940;
  private static final int LAST_LZO1X_METHOD = 3;

  private static final int PLAIN_ADLER = 0x1;
  private static final int STORED_ADLER = 0x2;
  private static final int EXTRA_FIELD = 0x40;
  private static final int PLAIN_CRC = 0x100;
  private static final int STORED_CRC = 0x200;
  private static final int FILTER = 0x800;

  private boolean inFile;
  private int flags;

  LzopBlocks(BufferedInputStream in) {
    super(in, new LzoDecompressor());
  }

  @Override
  boolean advance() throws IOException {
    if (inFile) {
      readBlock();
    } else if (isAtEnd(in)) {
      return false;
    } else {
      readHeader();
    }
    return true;
  }

  private void readHeader() throws IOException {
    if (!Codec.LZO.hasSignature(Codec.signatureOf(in.readNBytes(SIGNATURE_BYTES)))) {
      throw new IOException("it lacks lzop's signature");
    }
    int version = in.readUnsignedShort();
    skipFully(2 * Short.BYTES); // Two more versions.
    int method = in.readUnsignedByte();
    skipFully(1); // The level.
    flags = in.readInt();
    if (version < OLDEST_VERSION || method > LAST_LZO1X_METHOD || has(EXTRA_FIELD | FILTER)) {
      throw new IOException("it uses a rare method or option of lzop");
    }
    skipFully(3 * Integer.BYTES); // The mode and the time.
    skipFully(in.readUnsignedByte() + Integer.BYTES); // The name and the header's checksum.
    inFile = true;
  }

  private void readBlock() throws IOException {
    int plainLength = readLength(LARGEST_CHUNK);
    if (plainLength == 0) {
      inFile = false;
      return;
    }
    int length = readLength(plainLength);
    int adler = has(PLAIN_ADLER) ? in.readInt() : 0;
    int crc = has(PLAIN_CRC) ? in.readInt() : 0;
    if (length < plainLength) {
      skipFully(Integer.BYTES * Integer.bitCount(flags & (STORED_ADLER | STORED_CRC)));
    }
    ByteBuffer plain = length < plainLength ? unpack(length, plainLength) : copy(length);
    if (plain.remaining() != plainLength
        || (has(PLAIN_ADLER) && sum(new Adler32(), plain) != adler)
        || (has(PLAIN_CRC) && sum(new CRC32(), plain) != crc)) {
      throw new IOException("a block's checksum is wrong");
    }
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private void skipFully(int count) throws IOException {
    in.readFully(new byte[count]);
  }

  private static int sum(java.util.zip.Checksum checksum, ByteBuffer bytes) {
    checksum.update(bytes.duplicate());
    return (int) checksum.getValue();
  }
}

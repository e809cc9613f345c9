package dev.forager.sink.orc;

import dev.forager.storage.SnappyLibrary;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.impl.WriterImpl;
import org.xerial.snappy.Snappy;

/**
 * Compresses with Google's Snappy, which Beam has loaded anyway. It is faster than the Java port in
 * orc-core, and needs no compiling. An instance serves one thread.
 */
final class OrcSnappy implements CompressionCodec {
  private final CompressionCodec plain = WriterImpl.createCodec(CompressionKind.SNAPPY);

  // Native code that works on the heap holds up the collector, and a small heap then runs out.
  private ByteBuffer input = ByteBuffer.allocate(0);
  private ByteBuffer output = ByteBuffer.allocate(0);

  @Override
  public boolean compress(ByteBuffer in, ByteBuffer out, ByteBuffer overflow, Options options)
      throws IOException {
    int length = in.remaining();
    if (length == 0) {
      return false;
    }
    if (input.capacity() < length) {
      SnappyLibrary.load();
      input = ByteBuffer.allocateDirect(Math.max(length, 2 * input.capacity()));
      output = ByteBuffer.allocateDirect(Snappy.maxCompressedLength(input.capacity()));
    }
    int compressed = Snappy.compress(input.clear().put(in.duplicate()).flip(), output.clear());
    if (compressed >= length) {
      return false;
    }
    out.put(output.limit(Math.min(compressed, out.remaining())));
    if (output.limit(compressed).hasRemaining()) {
      overflow.put(output);
    }
    return true;
  }

  @Override
  public void decompress(ByteBuffer in, ByteBuffer out) throws IOException {
    plain.decompress(in, out);
  }

  @Override
  public Options getDefaultOptions() {
    return plain.getDefaultOptions();
  }

  @Override
  public CompressionKind getKind() {
    return CompressionKind.SNAPPY;
  }

  @Override
  public void reset() {}

  @Override
  public void destroy() {}

  @Override
  public void close() {}
}

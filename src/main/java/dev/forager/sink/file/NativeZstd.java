package dev.forager.sink.file;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.ZStandardCodec;

/**
 * Writes with zstd-jni: Hadoop's codec needs Hadoop's native library, and aircompressor's streams
 * come out nearly twice as large. The class is public only because Hadoop makes codecs by name.
 */
public final class NativeZstd extends ZStandardCodec {
  public NativeZstd() {}

  @Override
  public CompressionOutputStream createOutputStream(OutputStream file) throws IOException {
    return new CompressionOutputStream(new ZstdOutputStream(file)) {
      @Override
      public void write(int value) throws IOException {
        out.write(value);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        out.write(bytes, start, length);
      }

      // Closing ends the frame.
      @Override
      public void finish() {}

      @Override
      public void resetState() {}
    };
  }
}

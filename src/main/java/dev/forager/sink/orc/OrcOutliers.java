package dev.forager.sink.orc;

import dev.forager.bytes.Buffer;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.PositionRecorder;
import org.apache.orc.impl.PositionedOutputStream;
import org.apache.orc.impl.RunLengthIntegerWriterV2;

/** Has orc-core encode one run into a buffer, in the form that keeps a few large values apart. */
final class OrcOutliers extends PositionedOutputStream {
  private final Buffer encoded;
  private final IntegerWriter writer;

  OrcOutliers(Buffer encoded, boolean signed, boolean aligned) {
    this.encoded = encoded;
    this.writer = new RunLengthIntegerWriterV2(this, signed, aligned);
  }

  void writeRun(long[] values, int start, int end) throws IOException {
    for (int i = start; i < end; i++) {
      writer.write(values[i]);
    }
    writer.flush();
  }

  @Override
  public void write(int value) {
    encoded.write(value);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    encoded.write(bytes, start, length);
  }

  @Override
  public void getPosition(PositionRecorder recorder) {
    recorder.addPosition(encoded.length());
  }

  @Override
  public long getBufferSize() {
    return encoded.length();
  }

  @Override
  public void changeIv(Consumer<byte[]> modifier) {}
}

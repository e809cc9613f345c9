package dev.forager.sink.orc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.OutStream;
import org.apache.orc.impl.RunLengthIntegerReaderV2;
import org.apache.orc.impl.RunLengthIntegerWriterV2;
import org.apache.orc.impl.SerializationUtils;
import org.apache.orc.impl.writer.StreamOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrcIntegersTest {
  private static final int STRIDE = 333;
  private static final long[] EDGES = {Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, 1, 1L << 62};

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Encoded(byte[] bytes, List<Deque<Long>> positions) {}

  private final Random random = new Random(5);

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void orcCoreReadsTheValuesBackAlsoAfterASeek(boolean signed, boolean aligned) throws IOException {
    for (int round = 0; round < 400; round++) {
      long[] values = mixture().map(value -> signed ? value : value & Long.MAX_VALUE).toArray();

      Encoded encoded =
          encode(values, out -> new OrcIntegers(out, signed, aligned, new SerializationUtils()));

      BufferChunk chunk = new BufferChunk(ByteBuffer.wrap(encoded.bytes), 0);
      IntegerReader reader =
          new RunLengthIntegerReaderV2(
              InStream.create("values", chunk, 0, encoded.bytes.length), signed, false);
      long[] read = new long[values.length];
      for (int i = 0; i < read.length; i++) {
        read[i] = reader.next();
      }
      assertThat(read).isEqualTo(values);
      assertThat(reader.hasNext()).isFalse();
      for (int i = encoded.positions.size() - 1; i >= 0; i--) {
        reader.seek(encoded.positions.get(i)::removeFirst);
        assertThat(reader.next()).isEqualTo(values[i * STRIDE]);
      }
    }
  }

  @Test
  void usualColumnsTakeLittleMoreRoomThanOrcCores() throws IOException {
    List<LongUnaryOperator> columns =
        List.of(
            last -> last,
            last -> last + 1,
            last -> last + random.nextInt(3),
            last -> last - random.nextInt(1000),
            last -> last + (random.nextInt(40) == 0 ? 1 : 0),
            last -> random.nextInt(20) == 0 ? random.nextLong() : last,
            last -> random.nextInt(10) == 0 ? 404 : 200,
            last -> random.nextInt(100_000),
            last -> (long) Math.exp(5 + 2 * random.nextGaussian()),
            last -> random.nextInt(random.nextInt(50) == 0 ? Integer.MAX_VALUE : 100));
    for (LongUnaryOperator next : columns) {
      long[] values = LongStream.iterate(1_700_000_000, next).limit(20_000).toArray();

      Encoded ours =
          encode(values, out -> new OrcIntegers(out, true, true, new SerializationUtils()));

      Encoded plain = encode(values, out -> new RunLengthIntegerWriterV2(out, true, true));
      assertThat(ours.bytes.length)
          .as("column %d", columns.indexOf(next))
          .isLessThan(plain.bytes.length * 5 / 4);
    }
  }

  /** Stretches that are level, rise, fall or jump, of any width and length. */
  private LongStream mixture() {
    LongStream.Builder values = LongStream.builder();
    for (int stretches = 1 + random.nextInt(12); stretches > 0; stretches--) {
      int shift = random.nextInt(Long.SIZE);
      long step = random.nextLong() >> shift;
      LongUnaryOperator next =
          switch (random.nextInt(8)) {
            case 0 -> last -> last;
            case 1 -> last -> last + step;
            case 2 -> last -> last + (random.nextLong() >>> shift);
            case 3 -> last -> last - (random.nextLong() >>> shift);
            case 4 -> last -> last + random.nextInt(4) / 3 * step;
            case 5 -> last -> EDGES[random.nextInt(EDGES.length)];
            case 6 -> last -> random.nextInt(30) == 0 ? step : random.nextInt(200) - 50;
            default -> last -> random.nextLong() >> shift;
          };
      LongStream.iterate(random.nextLong() >> random.nextInt(Long.SIZE), next)
          .limit(1 + random.nextInt(1 << random.nextInt(11)))
          .forEach(values);
    }
    return values.build();
  }

  private static Encoded encode(long[] values, Function<OutStream, IntegerWriter> maker)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PhysicalWriter.OutputReceiver receiver =
        new PhysicalWriter.OutputReceiver() {
          @Override
          public void output(ByteBuffer buffer) {
            byte[] part = new byte[buffer.remaining()];
            buffer.get(part);
            bytes.writeBytes(part);
          }

          @Override
          public void suppress() {}
        };
    IntegerWriter writer = maker.apply(new OutStream("values", new StreamOptions(1000), receiver));
    List<Deque<Long>> positions = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      if (i % STRIDE == 0) {
        positions.add(new ArrayDeque<>());
        writer.getPosition(positions.get(positions.size() - 1)::add);
      }
      writer.write(values[i]);
    }
    writer.flush();
    return new Encoded(bytes.toByteArray(), positions);
  }
}

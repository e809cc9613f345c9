package dev.forager.sink.orc;

import com.google.common.base.Suppliers;
import dev.forager.bytes.Buffer;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.PositionRecorder;
import org.apache.orc.impl.PositionedOutputStream;
import org.apache.orc.impl.SerializationUtils;

/**
 * Writes ORC's second run-length encoding, a block of values at a time. orc-core's writer steps a
 * state machine for each value and takes three histograms of each run, which costs over twice as
 * much. This one calls it only for the runs with outliers that those histograms are for.
 */
final class OrcIntegers implements IntegerWriter {
  /** The format's longest run. */
  private static final int BLOCK = 512;

  private static final int SHORTEST_REPEAT = 3;
  private static final int LONGEST_SHORT_REPEAT = 10;

  /** What a repeat costs beside its value, with the header of the run that it interrupts. */
  private static final int REPEAT_BITS = 40;

  /** A smaller saving on each value is not worth orc-core's time. */
  private static final int OUTLIER_BITS = 4;

  private static final int DIRECT = 1 << 14;
  private static final int DELTA = 3 << 14;

  private final SerializationUtils format;
  private final PositionedOutputStream stream;
  private final boolean signed;
  private final boolean aligned;
  private final long[] values = new long[BLOCK];
  private final Buffer encoded = new Buffer();
  private final Supplier<OrcOutliers> outliers;
  private int count;

  /**
   * Takes the place of one of orc-core's writers.
   *
   * @param aligned whether to keep to the widths that readers unpack fastest
   */
  OrcIntegers(
      PositionedOutputStream stream, boolean signed, boolean aligned, SerializationUtils format) {
    this.stream = stream;
    this.signed = signed;
    this.aligned = aligned;
    this.format = format;
    this.outliers = Suppliers.memoize(() -> new OrcOutliers(encoded, signed, aligned));
  }

  @Override
  public void write(long value) throws IOException {
    values[count++] = value;
    if (count == BLOCK) {
      writeBlock();
    }
  }

  /** A reader seeks to the stream's position, and then skips this many values. */
  @Override
  public void getPosition(PositionRecorder recorder) throws IOException {
    stream.getPosition(recorder);
    recorder.addPosition(count);
  }

  @Override
  public void flush() throws IOException {
    if (count > 0) {
      writeBlock();
    }
    stream.flush();
  }

  @Override
  public long estimateMemory() {
    return stream.getBufferSize();
  }

  @Override
  public void changeIv(Consumer<byte[]> modifier) {
    stream.changeIv(modifier);
  }

  private void writeBlock() throws IOException {
    long steps = steps(0, count);
    int worthwhile =
        SHORTEST_REPEAT + REPEAT_BITS / width(steps >= 0 ? steps : storedBits(0, count));
    for (int start = 0; start < count; ) {
      start = writeRun(start, worthwhile);
    }
    stream.write(encoded.array(), 0, encoded.length());
    encoded.setLength(0);
    count = 0;
  }

  /** Writes a repeat, or the values up to the next that is worthwhile. Returns where they end. */
  private int writeRun(int start, int worthwhile) throws IOException {
    int level = endOfRepeat(start);
    int end = level - start >= worthwhile ? level : nextRepeat(level, worthwhile);
    long steps = end - level >= 2 * SHORTEST_REPEAT ? steps(level - 1, end) : -1;
    if (steps >= 0 && level == start + 1) {
      writeDeltas(start, end, steps);
      return end;
    }
    // The first step gives a run of deltas its direction, so it must not be 0.
    end = steps >= 0 ? level - 1 : end;
    if (end > level || end - start < SHORTEST_REPEAT) {
      writeDirect(start, end);
    } else if (end - start > LONGEST_SHORT_REPEAT) {
      writeDeltaHeader(0, end - start, values[start], 0);
    } else {
      writeShortRepeat(stored(values[start]), end - start);
    }
    return end;
  }

  /** Where the first repeat of at least that length starts, or the end of the block. */
  private int nextRepeat(int from, int length) {
    // Such a repeat holds two of the values that this visits.
    int stride = length / 2;
    for (int at = from; at + stride < count; at += stride) {
      if (values[at + stride] == values[at]) {
        int start = at;
        while (start > from && values[start - 1] == values[at]) {
          start--;
        }
        if (endOfRepeat(at) - start >= length) {
          return start;
        }
      }
    }
    return count;
  }

  private int endOfRepeat(int start) {
    int end = start + 1;
    while (end < count && values[end] == values[start]) {
      end++;
    }
    return end;
  }

  private void writeShortRepeat(long stored, int length) {
    int bytes = (bits(stored) + 7) / Byte.SIZE;
    encoded.write((bytes - 1) << 3 | (length - SHORTEST_REPEAT));
    for (int shift = (bytes - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      encoded.write((int) (stored >>> shift));
    }
  }

  private void writeDirect(int start, int end) throws IOException {
    long bits = storedBits(start, end);
    if (hasOutliers(start, end, bits(bits))) {
      outliers.get().writeRun(values, start, end);
      return;
    }
    int width = width(bits);
    writeHeader(DIRECT, format.encodeBitWidth(width), end - start);
    if (signed) {
      for (int i = start; i < end; i++) {
        values[i] = stored(values[i]);
      }
    }
    encoded.writeBits(values, start, end, width);
  }

  /** Whether nine values in ten are much narrower than the widest. */
  private boolean hasOutliers(int start, int end, int widest) {
    int narrow = widest - OUTLIER_BITS;
    int allowed = narrow > 0 ? (end - start) / 10 : -1;
    for (int i = start; i < end && allowed >= 0; i++) {
      allowed -= stored(values[i]) >>> narrow == 0 ? 0 : 1;
    }
    return allowed >= 0;
  }

  private void writeDeltas(int start, int end, long steps) throws IOException {
    long firstStep = values[start + 1] - values[start];
    long uneven = 0;
    for (int i = end - 1; i > start + 1; i--) {
      values[i] = Math.abs(values[i] - values[i - 1]);
      uneven |= values[i] ^ Math.abs(firstStep);
    }
    // The code for a width of 1 means even steps here.
    int width = Math.max(2, width(steps));
    int code = uneven == 0 ? 0 : format.encodeBitWidth(width);
    writeDeltaHeader(code, end - start, values[start], firstStep);
    if (uneven != 0) {
      encoded.writeBits(values, start + 2, end, width);
    }
  }

  private void writeDeltaHeader(int widthCode, int length, long first, long firstStep)
      throws IOException {
    writeHeader(DELTA, widthCode, length);
    format.writeVulong(encoded, stored(first));
    format.writeVslong(encoded, firstStep);
  }

  private void writeHeader(int kind, int widthCode, int length) {
    int header = kind | widthCode << 9 | (length - 1);
    encoded.write(header >>> Byte.SIZE);
    encoded.write(header);
  }

  /** The bits of all steps between the values, or -1 if they go both ways or may overflow. */
  private long steps(int start, int end) {
    boolean rising = values[end - 1] >= values[start];
    long bits = 0;
    for (int i = start + 1; i < end; i++) {
      long high = values[rising ? i : i - 1];
      long low = values[rising ? i - 1 : i];
      bits |= high - low;
      if (high < low || bits < 0) {
        return -1;
      }
    }
    return bits;
  }

  private long storedBits(int start, int end) {
    long bits = 0;
    for (int i = start; i < end; i++) {
      bits |= stored(values[i]);
    }
    return bits;
  }

  private long stored(long value) {
    return signed ? value << 1 ^ value >> 63 : value;
  }

  private int width(long bits) {
    return aligned
        ? format.getClosestAlignedFixedBits(bits(bits))
        : format.getClosestFixedBits(bits(bits));
  }

  private static int bits(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value | 1);
  }
}

package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Transcodes a charset without shift states by looking each character's UTF-8 up in a table, which
 * spares the JDK's trip through UTF-16. The table is filled from the JDK's decoder as lead bytes
 * are met, and characters of over two bytes go to that decoder each time.
 */
final class TableTranscoder implements Transcoder {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int LONGEST_CHARACTER = 4;

  // A positive entry holds up to three bytes of UTF-8, and their number in its top byte.
  private static final int UNFILLED = 0;
  private static final int INVALID = -1;
  private static final int INCOMPLETE = -2;
  private static final int LARGE = -3;

  private final CharsetDecoder decoder;
  private final CharBuffer decoded = CharBuffer.allocate(LONGEST_CHARACTER);
  private final byte[] replacement;
  private final int[] singles = new int[256];
  private final int[] pairs;
  private final boolean keepsAscii;

  TableTranscoder(Charset charset, byte[] replacement) {
    this.decoder = charset.newDecoder();
    this.replacement = replacement;
    Arrays.setAll(singles, value -> entry(new byte[] {(byte) value}, 0, 1));
    this.pairs = new int[IntStream.of(singles).anyMatch(e -> e == INCOMPLETE) ? 1 << 16 : 0];
    this.keepsAscii = IntStream.range(0, 128).allMatch(i -> singles[i] == (1 << 24 | i));
  }

  @Override
  public int toUtf8(byte[] bytes, int start, int end, byte[] out, int at) {
    int from = start;
    int to = at;
    while (from < end) {
      if (keepsAscii && bytes[from] >= 0) {
        int other = ByteSearch.indexOfNonAscii(bytes, from, end);
        int count = (other < 0 ? end : other) - from;
        System.arraycopy(bytes, from, out, to, count);
        from += count;
        to += count;
        continue;
      }
      int entry = singles[bytes[from] & 0xFF];
      int width = 1;
      if (entry == INCOMPLETE && from + 1 < end) {
        entry = pairs[pair(bytes, from)];
        width = 2;
      }
      if (entry > 0) {
        INTS.set(out, to, entry);
        to += entry >>> 24;
      } else {
        width = width(bytes, from, end);
        byte[] text = slowly(bytes, from, width);
        System.arraycopy(text, 0, out, to, text.length);
        to += text.length;
      }
      from += width;
    }
    return to;
  }

  /**
   * The number of bytes in the character at {@code at}. An invalid one never takes in an ASCII
   * byte, which may be a delimiter.
   */
  int width(byte[] bytes, int at, int end) {
    if (singles[bytes[at] & 0xFF] != INCOMPLETE || at + 1 == end) {
      return 1;
    }
    if (pairs[pair(bytes, at)] == UNFILLED) {
      fillRow(bytes[at]);
      return width(bytes, at, end);
    }
    int entry = pairs[pair(bytes, at)];
    int width = 2;
    while (entry == INCOMPLETE && width < LONGEST_CHARACTER && at + width < end) {
      entry = entry(bytes, at, ++width);
    }
    if (entry > 0 || entry == LARGE) {
      return width;
    }
    return bytes[at + 1] < 0 ? 2 : 1;
  }

  boolean isSingleByte() {
    return pairs.length == 0;
  }

  private static int pair(byte[] bytes, int at) {
    return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
  }

  private void fillRow(byte lead) {
    boolean leadsAny = false;
    for (int trail = 0; trail < 256; trail++) {
      byte[] bytes = {lead, (byte) trail};
      int entry = entry(bytes, 0, 2);
      pairs[pair(bytes, 0)] = entry;
      leadsAny |= entry != INVALID;
    }
    if (!leadsAny) {
      singles[lead & 0xFF] = INVALID;
    }
  }

  private byte[] slowly(byte[] bytes, int at, int width) {
    int entry = entry(bytes, at, width);
    return entry > 0 || entry == LARGE ? decoded.toString().getBytes(UTF_8) : replacement;
  }

  /** Leaves the character in {@link #decoded}. */
  private int entry(byte[] bytes, int at, int width) {
    ByteBuffer in = ByteBuffer.wrap(bytes, at, width);
    CoderResult result = decoder.reset().decode(in, decoded.clear(), false);
    decoded.flip();
    if (result.isError()) {
      return INVALID;
    }
    if (in.hasRemaining() || !decoded.hasRemaining()) {
      return INCOMPLETE;
    }
    byte[] utf8 = decoded.toString().getBytes(UTF_8);
    if (utf8.length > 3) {
      return LARGE;
    }
    return (int) INTS.get(Arrays.copyOf(utf8, Integer.BYTES), 0) | utf8.length << 24;
  }
}

package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import java.nio.charset.Charset;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What finding and decoding lines must know of a charset whose byte order is settled. */
final class Encoding {
  static final int LONGEST_CHARACTER = 4;

  private final Charset charset;
  private final int unit;
  private final boolean littleEndian;
  private final char[] singles = new char[256];
  private final @Nullable TableTranscoder table;
  private final @Nullable Transcoder transcoder;

  /** The replacement is what stands for invalid bytes in the UTF-8. */
  Encoding(Charset charset, byte[] replacement) {
    this.charset = charset;
    this.unit = unit(charset);
    this.littleEndian = charset.name().contains("LE");
    for (int i = 0; i < singles.length; i++) {
      String text = new String(new byte[] {(byte) i}, charset);
      singles[i] = text.length() == 1 ? text.charAt(0) : Character.MAX_VALUE;
    }
    boolean utf8 = charset.equals(UTF_8);
    this.table = utf8 || unit > 1 || shifts() ? null : new TableTranscoder(charset, replacement);
    this.transcoder = utf8 || table != null ? table : new JdkTranscoder(charset, unit, replacement);
  }

  /** The size of a code unit: every character begins at a multiple of it. */
  static int unit(Charset charset) {
    String name = charset.name();
    return name.contains("UTF-32") ? 4 : name.contains("UTF-16") ? 2 : 1;
  }

  int unit() {
    return unit;
  }

  /** Null for UTF-8, whose lines are used as they are. */
  @Nullable Transcoder transcoder() {
    return transcoder;
  }

  /** Whether a byte's meaning depends on what came long before it, as in ISO-2022. */
  boolean hasShiftStates() {
    return unit == 1 && transcoder != null && table == null;
  }

  /**
   * Whether text that is found at a multiple of the unit is truly there, and not half of a pair.
   */
  boolean isSelfSynchronizing() {
    return table == null ? !hasShiftStates() : table.isSingleByte();
  }

  /** Whether CR, LF and the quotes are the single bytes that they are in ASCII. */
  boolean isAsciiBased() {
    return unit == 1 && singles['\n'] == '\n' && singles['\r'] == '\r' && singles['"'] == '"';
  }

  /** The code unit at {@code at} as a character; meaningful for control characters and space. */
  int unitAt(byte[] bytes, int at) {
    if (unit == 1) {
      return singles[bytes[at] & 0xFF];
    }
    int value = 0;
    for (int i = 0; i < unit; i++) {
      value = value << 8 | (bytes[littleEndian ? at + unit - 1 - i : at + i] & 0xFF);
    }
    return value;
  }

  /** How far to step from a character's start so as never to land on a look-alike inside it. */
  int step(byte[] bytes, int at, int end) {
    return table == null ? unit : table.width(bytes, at, end);
  }

  byte[] encode(String text) {
    if (!charset.canEncode() || !charset.newEncoder().canEncode(text)) {
      throw new UsageException(
          "Cannot look for '" + Printable.of(text) + "' in " + charset + ", which cannot hold it.");
    }
    return text.getBytes(charset);
  }

  /** Shift codes are low bytes that stand for no character. The named charsets look ahead. */
  private boolean shifts() {
    return !charset.canEncode()
        || charset.name().equals("CESU-8")
        || charset.name().contains("ISCII")
        || (charset.newEncoder().maxBytesPerChar() > 1
            && IntStream.range(0, 128).anyMatch(i -> singles[i] == Character.MAX_VALUE));
  }
}

package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the transcoders equal to the JDK's decoders. */
class TranscoderTest {
  private static final byte[] REPLACEMENT = "\ufffd".getBytes(UTF_8);

  private static final String SHIFT_CODES = "\016\017\033";

  @Test
  void everyCharsetOfTheJdkOnRandomText() {
    Random random = new Random(1);
    for (Charset charset : Charset.availableCharsets().values()) {
      // Charsets that write a byte order mark are settled to one that does not before any decoding.
      if (!charset.canEncode()
          || charset.equals(UTF_8)
          || "aa".getBytes(charset).length != 2 * "a".getBytes(charset).length) {
        continue;
      }
      CharsetEncoder encoder = charset.newEncoder();
      StringBuilder text = new StringBuilder();
      random
          .ints(1500, 0, 4)
          .map(kind -> random.nextInt(new int[] {0x80, 0x1000, 0xD800, 0x30000}[kind]))
          .mapToObj(Character::toString)
          .filter(character -> encoder.canEncode(character) && !SHIFT_CODES.contains(character))
          .forEach(text::append);
      byte[] bytes = text.toString().getBytes(charset);
      assertThat(transcode(new Encoding(charset, REPLACEMENT).transcoder(), bytes))
          .as(charset.name())
          .isEqualTo(new String(bytes, charset).getBytes(UTF_8));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"GBK", "GB18030", "Big5-HKSCS", "Shift_JIS", "EUC-JP", "windows-1252"})
  void everyPairOfBytes(String name) {
    Charset charset = Charset.forName(name);
    Transcoder transcoder = new Encoding(charset, REPLACEMENT).transcoder();
    assertThat(transcoder).isInstanceOf(TableTranscoder.class);
    List<String> wrong = new ArrayList<>();
    for (int pair = 0; pair < 1 << 16; pair++) {
      byte[] bytes = {(byte) (pair >> 8), (byte) pair};
      String expected = new String(bytes, charset);
      String actual = new String(transcode(transcoder, bytes), UTF_8);
      boolean right =
          expected.contains("\ufffd")
              ? actual.contains("\ufffd") && (bytes[1] < 0 || actual.endsWith("" + (char) bytes[1]))
              : actual.equals(expected);
      if (!right) {
        wrong.add(HexFormat.of().formatHex(bytes));
      }
    }
    assertThat(wrong).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "GBK, 812c61, ff2c61",
    "GBK, ffd6d07c, ffe4b8ad7c",
    "GBK, 6181, 61ff",
    "GB18030, 81302c61, ff302c61",
    "GB18030, 8130812c, ff30ff2c",
    "UTF-16LE, 00d82c006100, ff2c61",
    "UTF-16BE, 006100, 61ff",
    "US-ASCII, 61e92c, 61ff2c"
  })
  void invalidBytesStayInvalidAndSwallowNoDelimiter(String charset, String bytes, String utf8) {
    Encoding encoding = new Encoding(Charset.forName(charset), new byte[] {(byte) 0xFF});
    assertThat(transcode(encoding.transcoder(), HexFormat.of().parseHex(bytes)))
        .isEqualTo(HexFormat.of().parseHex(utf8));
  }

  private static byte[] transcode(Transcoder transcoder, byte[] bytes) {
    byte[] out = new byte[Transcoder.room(bytes.length)];
    return Arrays.copyOf(out, transcoder.toUtf8(bytes, 0, bytes.length, out, 0));
  }
}

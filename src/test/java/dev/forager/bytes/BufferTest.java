package dev.forager.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BufferTest {
  private final Buffer buffer = new Buffer();

  @Test
  void writesCharactersOfEveryLengthAsUtf8() {
    int[] edges = {0, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff};
    for (int codePoint : edges) {
      buffer.writeCodePoint(codePoint);
    }
    assertThat(content()).isEqualTo(new String(edges, 0, edges.length));
  }

  @Test
  void padsDigitsButNeverCutsThem() {
    buffer.writeDigits(7, 3);
    buffer.write(' ');
    buffer.writeDigits(Long.MAX_VALUE, 2);
    assertThat(content()).isEqualTo("007 " + Long.MAX_VALUE);
  }

  private String content() {
    return new String(buffer.array(), 0, buffer.length(), UTF_8);
  }
}

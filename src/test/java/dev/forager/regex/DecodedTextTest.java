package dev.forager.regex;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.Random;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

class DecodedTextTest {
  /** The bytes at the edges of UTF-8's ranges. */
  private static final byte[] EDGES =
      HexFormat.of().parseHex("00217f808f909fa0bfc0c2dfe0e1edeff0f1f4f5ff");

  @Test
  void decodesBrokenTextAsHadoopDoes() throws CharacterCodingException {
    Random random = new Random(1);
    DecodedText text = new DecodedText();
    for (int i = 0; i < 300_000; i++) {
      byte[] bytes = new byte[2 + random.nextInt(7)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = EDGES[random.nextInt(EDGES.length)];
      }
      text.reset(bytes, 1, bytes.length - 1);
      assertThat(text.toString()).isEqualTo(Text.decode(bytes, 1, bytes.length - 2));
    }
  }
}

package dev.forager.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
  private static final byte[] EDGE_VALUES =
      HexFormat.of().parseHex("000120217f808f909fa0bfc0c2dfe0e1edeff0f1f4f5ff");

  private final Random random = new Random(1);

  @Test
  void searchesAgreeWithPlainLoops() {
    for (int i = 0; i < 30_000; i++) {
      int variety = 2 + random.nextInt(EDGE_VALUES.length - 1);
      byte[] bytes = bytes(random.nextInt(40), variety);
      int start = random.nextInt(bytes.length + 1);
      int end = random.nextInt(start, bytes.length + 1);
      byte[] two = bytes(2, variety);
      byte[] sequence = bytes(random.nextInt(random.nextBoolean() ? 3 : 11), variety);
      int count = 1 + random.nextInt(4);
      int[] places = IntStream.range(start, end).filter(at -> bytes[at] == two[0]).toArray();

      assertThat(ByteSearch.indexOf(bytes, start, end, two[0]))
          .isEqualTo(places.length > 0 ? places[0] : -1);
      assertThat(ByteSearch.lastIndexOf(bytes, start, end, two[0], count))
          .isEqualTo(places.length >= count ? places[places.length - count] : -1);
      assertThat(ByteSearch.indexOf(bytes, start, end, two[0], two[1]))
          .isEqualTo(first(start, end, at -> bytes[at] == two[0] || bytes[at] == two[1]));
      assertThat(ByteSearch.indexOfOutside(bytes, start, end, 0x21))
          .isEqualTo(first(start, end, at -> bytes[at] < 0x21));
      assertThat(ByteSearch.isAscii(bytes, start, end))
          .isEqualTo(first(start, end, at -> bytes[at] < 0) < 0);
      assertThat(ByteSearch.indexOf(bytes, start, end, sequence))
          .isEqualTo(
              new String(bytes, 0, end, ISO_8859_1)
                  .indexOf(new String(sequence, ISO_8859_1), start));
    }
  }

  @Test
  void utf8IsWhatSurvivesDecoding() {
    for (int i = 0; i < 300_000; i++) {
      byte[] bytes = bytes(2 + random.nextInt(7), EDGE_VALUES.length);
      byte[] inner = Arrays.copyOfRange(bytes, 1, bytes.length - 1);
      assertThat(ByteSearch.isUtf8(bytes, 1, bytes.length - 1))
          .isEqualTo(Arrays.equals(new String(inner, UTF_8).getBytes(UTF_8), inner));
    }
  }

  private byte[] bytes(int length, int variety) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = EDGE_VALUES[random.nextInt(variety)];
    }
    return bytes;
  }

  private static int first(int start, int end, IntPredicate wanted) {
    return IntStream.range(start, end).filter(wanted).findFirst().orElse(-1);
  }
}

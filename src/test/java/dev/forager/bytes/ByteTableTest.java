package dev.forager.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteTableTest {
  @Test
  void numbersKeysAsAMapWouldAlsoAfterItIsCleared() {
    Random random = new Random(1);
    ByteTable table = new ByteTable();
    for (int round = 0; round < 2; round++) {
      Map<String, Integer> numbers = new HashMap<>();
      for (int i = 0; i < 20_000; i++) {
        String key = Integer.toString(random.nextInt(1000)).repeat(random.nextInt(12));
        byte[] framed = ("<" + key + ">").getBytes(UTF_8);
        assertThat(table.find(framed, 1, key.length()))
            .isEqualTo(numbers.getOrDefault(key, ByteTable.ABSENT));
        numbers.putIfAbsent(key, numbers.size());
        assertThat(table.add(framed, 1, key.length())).isEqualTo(numbers.get(key));
      }
      assertThat(table.size()).isEqualTo(numbers.size());
      table.clear();
    }
  }
}

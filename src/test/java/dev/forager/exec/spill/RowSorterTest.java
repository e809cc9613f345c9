package dev.forager.exec.spill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowSorterTest {
  private record Line(String key, String payload) {}

  /** The smaller memories need one merge, and several rounds of merges. */
  @ParameterizedTest
  @CsvSource({"100000000, 9999999", "200000, 9999999", "3000, 9999999", "3000, 70", "3000, 0"})
  void sortsAsAStableSortDoes(long memory, long limit) {
    Random random = new Random(memory);
    try (RowSorter sorter = new RowSorter(() -> memory, limit)) {
      for (int count : new int[] {20_000, 0, 5, 3000}) {
        List<Line> lines =
            IntStream.range(0, count)
                .mapToObj(number -> new Line(key(random), Integer.toString(number)))
                .toList();
        sorter.clear();
        lines.forEach(line -> sorter.add(packed(line)));

        assertThat(unpacked(sorter.sorted()))
            .isEqualTo(
                lines.stream().sorted(Comparator.comparing(Line::key)).limit(limit).toList());
      }
    }
  }

  @Test
  void pagesComeBackFromMemoryAndFromDisk() {
    Random random = new Random(1);
    List<Line> lines =
        IntStream.range(0, 9000)
            .mapToObj(number -> new Line(key(random), "p" + random.nextLong()))
            .toList();
    try (PagedRows pages = new PagedRows(() -> 200_000)) {
      lines.forEach(line -> pages.add(packed(line)));

      for (int row : new int[] {8999, 0, 1023, 1024, 5000}) {
        int page = pages.pageOf(row);
        assertThat(unpacked(pages.read(page)).get((int) (row - pages.firstRowOf(page))))
            .isEqualTo(lines.get(row));
      }
    }
  }

  /** Many ties, keys that begin others, and some too long for a short header. */
  private static String key(Random random) {
    return "x".repeat(random.nextInt(4) * 50)
        + random
            .ints(random.nextInt(12), 0, 3)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
  }

  private static PackedRow packed(Line line) {
    byte[] bytes = (line.key + line.payload).getBytes(UTF_8);
    PackedRow row = new PackedRow();
    row.point(bytes, 0, 0, line.key.length(), bytes.length);
    return row;
  }

  private static List<Line> unpacked(RowCursor rows) {
    List<Line> lines = new ArrayList<>();
    for (PackedRow row = rows.next(); row != null; row = rows.next()) {
      lines.add(
          new Line(
              new String(row.bytes(), row.keyStart(), row.keyLength(), UTF_8),
              new String(row.bytes(), row.keyEnd(), row.end() - row.keyEnd(), UTF_8)));
    }
    return lines;
  }
}

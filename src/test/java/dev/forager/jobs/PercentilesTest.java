package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fraction in a column goes to Hive's own evaluator, which is the oracle for a constant one. */
class PercentilesTest {
  private static Site site;

  @BeforeAll
  static void createTable(@TempDir Path folder) {
    Random random = new Random(5);
    site = new Site(folder);
    site.file(
        "in/a",
        IntStream.range(0, 30_000)
            .mapToObj(id -> {
              int key = random.nextBoolean() ? 0 : random.nextInt(3000);
              return "%d,%d,%s,%s,0.37\n"
                  .formatted(
                      id,
                      key,
                      key % 7 == 3 ? "\\N" : random.nextInt(-50, 5000),
                      random.nextGaussian());
            })
            .collect(Collectors.joining()));
    site.run(
        "CREATE EXTERNAL TABLE t (id int, k int, n int, r double, p decimal(3,2)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '@/in'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "percentile(n, %s) FROM t",
        "percentile(n, %s) FROM t WHERE id < 0",
        "k, percentile(n, array(0, %s, 1)), percentile(DISTINCT n, %<s) FROM t GROUP BY k",
        "k, percentile_cont(r, %s), percentile_disc(cast(r AS decimal(30,4)), %<s) FROM t GROUP BY k",
        "k, percentile_disc(%s) WITHIN GROUP (ORDER BY n DESC) FROM t GROUP BY k",
        "id, percentile(n, %s) OVER (PARTITION BY k) FROM t",
        "id, percentile(n, %s) OVER (ORDER BY id ROWS 700 PRECEDING) FROM t WHERE id < 900"
      })
  void agreeWithHivesInAnyMemory(String query) {
    List<String> hives = site.run("SELECT " + query.formatted("p")).rows();

    for (String settings : List.of("", "SET forager.task.max.bytes=20000;")) {
      List<String> ours = site.run(settings + "SELECT " + query.formatted("0.37")).rows();
      assertThat(ours.stream().sorted().toList()).isEqualTo(hives.stream().sorted().toList());
    }
  }

  @Test
  void aRunningPercentileSeesEachRowOnce() {
    String query =
        "SELECT percentile(id, 0.5) OVER (ORDER BY id), percentile(id, p / p / 2) OVER (ORDER BY id) FROM t WHERE id < 4";

    assertThat(site.run(query).rows())
        .containsExactly("0.0\t0.0", "0.5\t0.5", "1.0\t1.0", "1.5\t1.5");
  }
}

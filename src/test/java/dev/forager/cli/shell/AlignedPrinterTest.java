package dev.forager.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import dev.forager.plan.Column;
import dev.forager.session.report.ResultPrinter;
import dev.forager.vector.Vectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;

class AlignedPrinterTest {
  private static final List<Column> COLUMNS =
      List.of(new Column("city", "string"), new Column("n", "int"), new Column("note", "string"));

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private long now;
  private final Ticker ticker =
      new Ticker() {
        @Override
        public long read() {
          return now;
        }
      };
  private final ResultPrinter.Result result =
      new AlignedPrinter(screen, () -> 40, () -> {}, ticker).begin(COLUMNS);

  private void add(String city, long n, String note) throws IOException {
    VectorizedRowBatch batch = Vectors.batch(COLUMNS);
    ((BytesColumnVector) batch.cols[0]).setRef(0, city.getBytes(UTF_8), 0, bytes(city));
    ((LongColumnVector) batch.cols[1]).vector[0] = n;
    ((BytesColumnVector) batch.cols[2]).setRef(0, note.getBytes(UTF_8), 0, bytes(note));
    batch.size = 1;
    result.accept(batch);
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  @Test
  void alignsWideAndCombiningCharactersAndSpellsOutControls() throws IOException {
    add("東京都", 5, "\033[2J");
    add("Ko\u0308ln", 120, "a\tb\n");
    result.end();

    assertThat(screen.toString(UTF_8))
        .isEqualTo(
            """
            city      n  note
            ------  ---  -------
            東京都    5  \\x1b[2J
            Ko\u0308ln    120  a\\tb\\n
            (2 rows)
            """);
  }

  @Test
  void namesTheColumnsOfNoRows() throws IOException {
    result.end();

    assertThat(screen.toString(UTF_8)).isEqualTo("city  n  note\n----  -  ----\n(0 rows)\n");
  }

  @Test
  void letsTheLastColumnRunOverTheEdge() throws IOException {
    add("Oslo", 1, "x".repeat(50));
    result.end();

    assertThat(screen.toString(UTF_8).lines())
        .containsSequence("----  -  " + "-".repeat(31), "Oslo  1  " + "x".repeat(50));
  }

  @Test
  void stacksTheValuesOfRowsThatAreTooWide() throws IOException {
    add("x".repeat(39), 1, "a");
    result.end();

    assertThat(screen.toString(UTF_8).lines())
        .containsExactly("-- row 1", "city  " + "x".repeat(39), "n     1", "note  a", "(1 row)");
  }

  @Test
  void printsAsItGoesAndRepeatsTheNamesOnlyWhenAColumnWidens() throws IOException {
    for (int i = 0; i < 2000; i++) {
      add("Oslo", 1, "a");
    }
    assertThat(screen.toString(UTF_8).lines()).hasSize(2002);

    add("Bergen", 1, "a");
    result.end();
    assertThat(screen.toString(UTF_8))
        .endsWith("a\n\ncity    n  note\n------  -  ----\nBergen  1  a\n(2,001 rows)\n");
  }

  @Test
  void holdsBackNeitherHugeRowsNorSlowOnes() throws IOException {
    add("huge", 1, "x".repeat(1 << 20));
    assertThat(screen.toString(UTF_8)).contains("huge");

    add("one", 1, "a");
    now += Duration.ofSeconds(2).toNanos();
    add("two", 1, "a");
    assertThat(screen.toString(UTF_8)).contains("one", "two");
  }
}

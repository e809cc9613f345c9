package dev.forager.format.csv;

import static dev.forager.format.TestTable.CSV;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.format.TestTable;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvParserTest {
  private static final String COLUMNS = "a string, b string";

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1,"Fox, ""red""\"    => 1|Fox, "red"
          "",                  => |
          x, "y, z" `` => !text follows a closing quote
          `"x" , "y, z" `      => x|y, z
          x, y                 => x| y
          say "hi" now,x       => say "hi" now|x
          C:\\temp,"D:\\"      => C:\\temp|D:\\
          x,"say \\"hi\\""     => x|say "hi"
          "x\\",\\"y",z        => x","y|z
          x,say \\"hi\\"         => x|say "hi"
          x,"cut               => !a quoted field is never closed
          end",x               => !a lone quote in a field that is not quoted
          a,b,"c"              => !too many fields (2 declared)
          "a,b"                => !too few fields (2 declared)
          """)
  void readsQuotesOrNamesTheFault(String line, String expected) {
    assertThat(TestTable.of(CSV, COLUMNS).read(line)).isEqualTo(expected);
  }

  @Test
  void theCharactersFollowTheTable() {
    TestTable table = TestTable.of(CSV, COLUMNS, "separatorChar=¦", "quoteChar='", "escapeChar=\\");
    assertThat(table.read("'it\\'s ''¦\\\\'¦\"\\¦C:\\t")).isEqualTo("it's '¦\\|\"¦C:\\t");
    assertThat(TestTable.of(CSV, COLUMNS, "separatorChar= ").read(" \"a b\"")).isEqualTo("|a b");
    assertThatThrownBy(() -> TestTable.of(CSV, COLUMNS, "quoteChar=,"))
        .isInstanceOf(UsageException.class);
  }

  @Test
  void columnsHaveTheirDeclaredTypes() {
    TestTable table = TestTable.of(CSV, "n int, d date");
    assertThat(table.read("\"7\",\"\"")).isEqualTo("7|NULL");
    assertThat(table.read("\"1,000\",")).isEqualTo("!column n: not an int");
    assertThat(table.withHiveRows().read("\"1,000\",2020-01-02")).isEqualTo("NULL|2020-01-02");
  }

  @Test
  void aRejectIsExplained() {
    TestTable table = TestTable.of(CSV, COLUMNS);
    assertThat(table.explain("a,\"b\"c")).isEqualTo("reading stopped at character 6, before: c");
    assertThat(table.explain("a,b,c,\"d,e\"")).isEqualTo("found 4 fields");
  }

  @Test
  void anyValuesSurviveQuotingAndStayIntactInABatch() {
    Random random = new Random(3);
    TestTable table = TestTable.of(CSV, COLUMNS);
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < Vectors.BATCH_ROWS; row++) {
      List<String> values = List.of(value(random), value(random));
      String line =
          values.stream()
              .map(text ->
                  text.matches("[^\",\r\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"')
              .collect(Collectors.joining(","));
      assertThat(table.parse(line.getBytes(UTF_8), row)).as(line).isNull();
      expected.add(String.join("|", values));
    }
    assertThat(IntStream.range(0, expected.size()).mapToObj(table::row)).isEqualTo(expected);
  }

  private static String value(Random random) {
    String alphabet = "a中\"\\, \r\n";
    return random
        .ints(random.nextInt(12), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}

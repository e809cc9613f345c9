package dev.forager.guess;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.sql.syntax.HiveSyntax;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuessTest {
  private static final LocalDate FIRST_DAY = LocalDate.of(2000, 1, 1);

  @TempDir Path folder;

  @Test
  void textFromTheFileStaysText() {
    Path file = folder.resolve("a'; DROP TABLE x;\n-- ${b} [*]\\ `\033.csv");
    String content = "id,`); DROP TABLE x; --\033[2J\n1,2\n3,4\n5,6\n@param ${y}\033;\n";
    Guessed guessed = new Guessed(Guessed.write(file, content.getBytes(UTF_8)), null, null);
    assertThat(guessed.location()).isEqualTo("file:" + file);
    assertThat(guessed.schema()).isEqualTo("id bigint, drop_table_x_2j bigint");
    assertThat(guessed.script).doesNotContain("\033", "${");
  }

  @Test
  void anyTextSurvivesAsALiteral() {
    Random random = new Random(1);
    int[] characters = "a0u7'\"\\;${}%_-\t\n\r\0\177\u0085\u202eé😀".codePoints().toArray();
    for (int i = 0; i < 500; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(i % 8, 0, characters.length).forEach(n -> text.appendCodePoint(characters[n]));
      assertThat(HiveSyntax.descendants(HiveSyntax.parse("SELECT " + Quotes.literal(text + ""))))
          .filteredOn(node -> node.getType() == HiveParser.StringLiteral)
          .extracting(HiveSyntax::literal)
          .containsExactly(text.toString());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "access.log.2.gz, access",
    "My Orders-2024-05-01.csv, my_orders",
    "a.test.error.log-20240501.gz, a_test_error",
    "2024.log, t_2024",
    ".hidden, hidden",
    "日志.txt, logs"
  })
  void theTableIsNamedAfterTheFile(String file, String table) {
    assertThat(Names.table(file)).isEqualTo(table);
  }

  @Test
  void compressedTextInAnotherCharset() throws IOException {
    Path file = folder.resolve("a.txt.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("编号|名字\n1|亅\n2|中\n".getBytes(Charset.forName("GBK")));
    }
    Guessed guessed = new Guessed(file, null, "gbk");
    assertThat(guessed.schema()).isEqualTo("编号 bigint, 名字 string");
    assertThat(guessed.properties()).containsEntry("serialization.encoding", "GBK");
    assertThatThrownBy(() -> new Guessed(file, null, null)).hasMessageContaining("--encoding");
    assertThatThrownBy(() -> new Guessed(file, null, "gbq")).isInstanceOf(UsageException.class);
  }

  @Test
  void utf16NeedsToBeNamed() {
    for (String mark : new String[] {"", "\uFEFF"}) {
      Path file =
          Guessed.write(folder.resolve("a"), (mark + "id\tn\r\n1\t2\r\n").getBytes(UTF_16LE));
      assertThatThrownBy(() -> new Guessed(file, null, null))
          .hasMessageContainingAll("--encoding", "UTF-16LE");
      Guessed guessed = new Guessed(file, null, "UTF-16LE");
      assertThat(guessed.schema()).isEqualTo("id bigint, n bigint");
      assertThat(guessed.script).doesNotContain("no line end");
    }
  }

  @Test
  void partitionsStayWithinTheLimit() {
    assertThat(script(700, n -> FIRST_DAY.plusDays(n) + ",x")).contains("(`day` date)");
    assertThat(script(1100, n -> FIRST_DAY.plusDays(n) + ",x")).contains("(`month` string)");
    // The sample holds 250 days of the 1,500.
    assertThat(script(60_000, n -> FIRST_DAY.plusDays(n / 40) + ",x")).contains("(`month` string)");
    assertThat(script(60_000, n -> FIRST_DAY.plusDays(n % 300) + ",x")).contains("(`day` date)");
    assertThat(script(9, n -> n + ",x")).doesNotContain("PARTITION");
  }

  @Test
  void aNumberIsATimeOnlyIfItsNameSaysSo() {
    assertThat(script(3, n -> "{\"id\":1700000000,\"day\":1,\"ts\":1700000000123}"))
        .contains("(`day_2` date)", "to_date(from_unixtime(`ts` DIV 1000))");
  }

  @Test
  void saysWhatItSaw() {
    assertThatThrownBy(() -> Guessed.of(folder, "Dear \033[1mall\nthis is no table at all\nbye\n"))
        .hasMessageContainingAll("Cannot tell the format", "Dear \\x1b[1mall", "--log-format");
    assertThatThrownBy(() -> Guessed.of(folder, "\n \n")).hasMessageContaining("no lines");
    assertThatThrownBy(() -> new Guessed(folder.resolve("none"), null, null))
        .hasMessageContaining("none");
  }

  private String script(int lines, IntFunction<String> line) {
    String content = IntStream.range(0, lines).mapToObj(line).collect(Collectors.joining("\n"));
    return Guessed.of(folder, content).script;
  }
}

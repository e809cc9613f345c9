package dev.forager.format.pattern;

import static dev.forager.format.TestTable.REGEX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.format.TestTable;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternParserTest {
  private static TestTable table(String columns, String regex) {
    return TestTable.of(REGEX, columns, "input.regex=" + regex);
  }

  @Test
  void groupsFillTheColumns() {
    TestTable table = table("a string, n int, o string", "(\\S+) (\\S+)(?: (.+))?");
    assertThat(table.read("\\N - 中\n文")).isEqualTo("\\N|NULL|中\n文");
    assertThat(table.read("x 12")).isEqualTo("x|12|NULL");
    assertThat(table.read("x 12.7")).isEqualTo("!column n: not an int");
    assertThat(table.without("n").read("x 12.7")).isEqualTo("x|NULL|NULL");
  }

  @Test
  void theWholeLineMustMatchAndTheStopIsShown() {
    TestTable table = table("a string, n int", "(\\S+) (\\d+)");
    assertThat(table.read("中 12\tx")).isEqualTo("!no match for the regex");
    assertThat(table.explain("中 12\tx"))
        .isEqualTo("the regex ends, but text is left over at character 5, before: \\tx");
    assertThat(table.explain("a ")).startsWith("the line ends in or just after column a");
    assertThat(table.explain("a 1")).isNull();
  }

  @Test
  void caseIsIgnoredOnRequest() {
    String contrib = "org.apache.hadoop.hive.contrib.serde2.RegexSerDe";
    assertThat(table("a string", "(get)").read("GET")).startsWith("!no match");
    assertThat(
            TestTable.of(
                    contrib, "a string", "input.regex=(get)", "input.regex.case.insensitive=true")
                .read("GET"))
        .isEqualTo("GET");
  }

  @Test
  void aRunawayMatchIsARejectInEveryMode() {
    TestTable table = table("a string", "(.*).*.*.*.*.*.*.*\\1!");
    assertThat(table.fault("a".repeat(200))).isEqualTo(RegexSyntax.OVER_BUDGET);
    assertThat(table.withHiveRows().fault("a".repeat(200))).isEqualTo(RegexSyntax.OVER_BUDGET);
    assertThat(table.read("!")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a string, input.regex=(a)(b), 2 groups for 1 columns",
    "a string, input.regex=([a), Unclosed character class",
    "a string, other=x, it has no regex",
    "a array<int>, input.regex=(a), array<int>"
  })
  void aTableThatCannotWorkIsRefusedBeforeReading(String column, String property, String message) {
    String[] nameAndType = column.split(" ", 2);
    String[] keyAndValue = property.split("=", 2);
    Descriptor descriptor =
        new Descriptor(
            "file:/t",
            List.of(new Column(nameAndType[0], nameAndType[1])),
            REGEX,
            "",
            "",
            Map.of(keyAndValue[0], keyAndValue[1]));
    assertThatThrownBy(() ->
            new TableFormat(descriptor)
                .parser(Settings.NONE, new ColumnVector[descriptor.columns().size()]))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a b [c] "GET /" 200 "-" => the regex ends, but text is left over at character 20, before:  "-"
          a b [c] "GET /ch        => the line ends in or just after column request: it is cut short, or a field is missing
          a b [c] "GET /"         => the line ends in or just after column request: it is cut short, or a field is missing
          a b [c] "GET /" OK      => the match stopped at character 17, before: OK
          """)
  void aWildcardDoesNotHideWhyALineFails(String line, String explanation) {
    TestTable table =
        table(
            "ip string, time string, request string, status int",
            "(\\S+) .+? \\[([^\\]]+)\\] \"((?:[^\"()]|\\\\.)*)\" (\\d{3})");

    assertThat(table.explain(line)).isEqualTo(explanation);
  }
}

package dev.forager.format;

import static dev.forager.format.TestTable.CSV;
import static dev.forager.format.TestTable.HCATALOG;
import static dev.forager.format.TestTable.JSON;
import static dev.forager.format.TestTable.MULTI;
import static dev.forager.format.TestTable.REGEX;
import static dev.forager.format.TestTable.SIMPLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.error.Printable;
import dev.forager.vector.RandomValues;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sends the same generated lines through Hive's SerDes and through the native parsers. */
class DifferentialTest {
  private static final int LINES = 1000;
  private static final String SCALARS =
      "t tinyint, h smallint, i int, l bigint, f float, d double, n decimal(5,2), w decimal(30,4),"
          + " b boolean, day date, ts timestamp, v varchar(4), c char(3), s string";

  private static final String SCALAR_GROUPS = "([^\1]*)\1".repeat(13) + "(.+)?";

  private static final String NESTED =
      "a array<int>, m map<string,array<string>>, k map<int,double>,"
          + " r array<struct<x:string,y:decimal(5,2)>>, s string";
  private static final String STRINGS = "a string, b string, c string";
  private static final String[] NOISE = {
    "",
    "",
    " ",
    "-",
    "+",
    ".",
    "0",
    "5",
    "9",
    "e",
    "x",
    "T",
    "Z",
    ":",
    ",",
    "\"",
    "\"\"",
    "\\",
    "\\N",
    "null",
    "$",
    "$@_@$",
    "\1",
    "\2",
    "\3",
    "\4",
    "ÿ",
    "=",
    "{",
    "]",
    "99999999999"
  };

  static Stream<Named<TestTable>> tables() {
    return Stream.of(
            TestTable.of(SIMPLE, SCALARS),
            TestTable.of(SIMPLE, NESTED),
            TestTable.of(SIMPLE, "b binary, s string", "field.delim=44"),
            TestTable.of(SIMPLE, NESTED, "field.delim=a", "collection.delim=\t", "escape.delim=\\"),
            TestTable.of(
                SIMPLE,
                STRINGS,
                "serialization.last.column.takes.rest=true",
                "serialization.null.format=a"),
            TestTable.of(SIMPLE, "s string"),
            TestTable.of(MULTI, SCALARS, "field.delim=$@_@$"),
            TestTable.of(MULTI, NESTED, "field.delim=$@_@$"),
            TestTable.of(
                REGEX, SCALARS.replace("boolean", "string"), "input.regex=" + SCALAR_GROUPS),
            TestTable.of(CSV, STRINGS),
            TestTable.of(CSV, STRINGS, "separatorChar=\t", "escapeChar=\\"),
            TestTable.of(JSON, SCALARS),
            TestTable.of(JSON, NESTED),
            TestTable.of(HCATALOG, STRINGS))
        .map(table -> Named.of(table.descriptor().toString(), table));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void readsWhatHiveWritesAsHiveDoes(TestTable table) throws Exception {
    SerDeOracle hive = new SerDeOracle(table.descriptor());
    SerDeOracle writer = writer(table);
    RandomValues values = new RandomValues(5);
    for (int i = 0; i < LINES; i++) {
      byte[] line = writer.write(values);
      List<String> expected = hive.read(line);
      assertThat(expected).doesNotContain(SerDeOracle.FAILS);
      assertThat(SerDeOracle.read(table, line)).as(() -> shown(line)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("tables")
  void givesHivesRowsForDamagedLinesOnRequest(TestTable declared) throws Exception {
    TestTable table = declared.withHiveRows();
    SerDeOracle hive = new SerDeOracle(table.descriptor());
    SerDeOracle writer = writer(table);
    RandomValues values = new RandomValues(6);
    Random random = new Random(6);
    for (int i = 0; i < 2 * LINES; i++) {
      byte[] line = i == 0 ? new byte[0] : damaged(writer.write(values), random);
      assertThat(SerDeOracle.read(table, line)).as(() -> shown(line)).isEqualTo(hive.read(line));
    }
  }

  /**
   * Forager takes more spellings than Hive, but never gives another value for one that both take.
   */
  @ParameterizedTest
  @ValueSource(strings = {SIMPLE, MULTI})
  void aDamagedLineThatIsAcceptedHasHivesValues(String serde) throws Exception {
    TestTable table =
        TestTable.of(serde, SCALARS, "field.delim=" + (serde.equals(MULTI) ? "$@_@$" : ","));
    SerDeOracle hive = new SerDeOracle(table.descriptor());
    RandomValues values = new RandomValues(7);
    Random random = new Random(7);
    int accepted = 0;
    for (int i = 0; i < 8 * LINES; i++) {
      byte[] line = damaged(hive.write(values), random);
      List<String> ours = SerDeOracle.read(table, line);
      if (!ours.contains(SerDeOracle.FAILS)) {
        accepted++;
        List<String> hives = hive.read(line);
        for (int column = 0; column < ours.size(); column++) {
          assertThat(hives.get(column)).as(() -> shown(line)).isIn(ours.get(column), "null");
        }
      }
    }
    assertThat(accepted).isGreaterThan(LINES / 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "x ", "x -", "x yes"})
  void regexSerDeReadsAnythingButTrueAsFalse(String text) throws Exception {
    TestTable table = TestTable.of(REGEX, "b boolean", "input.regex=x(?: (.*))?");
    byte[] line = text.getBytes(UTF_8);
    assertThat(SerDeOracle.read(table.withHiveRows(), line))
        .isEqualTo(new SerDeOracle(table.descriptor()).read(line))
        .containsExactly("false");
    assertThat(table.read(line))
        .isEqualTo(text.equals("x yes") ? "!column b: not a boolean" : "NULL");
  }

  @Test
  void aLongDelimiterStaysWholeInHivesRows() {
    TestTable table = TestTable.of(SIMPLE, "a int, b string", "field.delim=$@_@$").withHiveRows();
    assertThat(table.read("12.7$@_@$x$@_@$y")).isEqualTo("12|x");
  }

  /** RegexSerDe cannot write, and its pattern here is for plain delimited lines. */
  private static SerDeOracle writer(TestTable table) throws Exception {
    boolean regex = table.descriptor().serde().equals(REGEX);
    return new SerDeOracle((regex ? TestTable.of(SIMPLE, SCALARS) : table).descriptor());
  }

  private static byte[] damaged(byte[] line, Random random) {
    StringBuilder text = new StringBuilder(new String(line, ISO_8859_1));
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      text.replace(at, at + random.nextInt(3), NOISE[random.nextInt(NOISE.length)]);
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  private static String shown(byte[] line) {
    return Printable.of(new String(line, UTF_8));
  }
}

package dev.forager.format.delimited;

import static dev.forager.format.TestTable.MULTI;
import static dev.forager.format.TestTable.SIMPLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.format.TestTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedParserTest {
  private static final String[] NESTED = {"field.delim=;", "collection.delim=,", "mapkey.delim=:"};

  @ParameterizedTest
  @ValueSource(strings = {SIMPLE, MULTI, "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe"})
  void aLongDelimiterCountsWholeAndLeftmost(String serde) {
    TestTable table = TestTable.of(serde, "id int, name string", "field.delim=$@_@$");
    assertThat(table.read("1$@_@$cost $5$@_")).isEqualTo("1|cost $5$@_");
    assertThat(table.read("8$@_@$@_@$q")).isEqualTo("8|@_@$q");
    assertThat(table.read("2$@_@$a\0\1b")).isEqualTo("2|a\0\1b");
    assertThat(table.read("3$@_@$\\N")).isEqualTo("3|NULL");
  }

  @Test
  void aWrongFieldCountIsTheFaultEvenWhenAValueIsBadToo() {
    TestTable table = TestTable.of(MULTI, "id int, name string", "field.delim=$@_@$");
    assertThat(table.read("1$@_@$ann$@_@$spare")).isEqualTo("!too many fields (2 declared)");
    assertThat(table.read("short")).isEqualTo("!too few fields (2 declared)");
    assertThat(table.fault("short").remedy()).contains("forager.field.count=any");
    assertThat(table.explain("1$@_@$2$@_@$3$@_@$$@_@$")).isEqualTo("found 5 fields");
    assertThat(table.explain("x$@_@$y")).isNull();
  }

  @Test
  void anyFieldCountPadsAndCutsAndTheSessionWinsOverTheTable() {
    TestTable table =
        TestTable.of(SIMPLE, "a int, b string", "field.delim=,", "forager.field.count=any");
    assertThat(table.read("1")).isEqualTo("1|NULL");
    assertThat(table.read("1,x,y")).isEqualTo("1|x");
    assertThat(table.set("forager.field.count", "exact").read("1")).startsWith("!too few");
  }

  @Test
  void linesFromBeforeColumnsWereAddedArePadded() {
    TestTable table =
        TestTable.of(SIMPLE, "a int, b int, c int", "field.delim=,", "forager.field.least=2");
    assertThat(table.read("1,2")).isEqualTo("1|2|NULL");
    assertThat(table.read("1")).startsWith("!too few");
    assertThat(table.read("1,2,3,4")).startsWith("!too many");
  }

  @Test
  void oneStringColumnOrADeclaredLastColumnTakesTheRest() {
    assertThat(TestTable.of(MULTI, "a string", "field.delim=::").read("x::y")).isEqualTo("x::y");
    assertThat(TestTable.of(SIMPLE, "a string").read("x\1y")).isEqualTo("x\1y");
    TestTable table =
        TestTable.of(
            MULTI,
            "a int, b string",
            "field.delim=::",
            "serialization.last.column.takes.rest=true");
    assertThat(table.read("1::x::y")).isEqualTo("1|x::y");
    assertThat(table.read("1")).startsWith("!too few");
  }

  @Test
  void aNumberNamesAByteExceptForMultiDelimit() {
    String columns = "a string, b string";
    assertThat(TestTable.of(SIMPLE, columns, "serialization.format=9").read("x9\ty"))
        .isEqualTo("x9|y");
    assertThat(TestTable.of(MULTI, columns, "field.delim=9").read("x9\ty")).isEqualTo("x|\ty");
    assertThat(TestTable.of(SIMPLE, columns, "field.delim=-2").read("xþy".getBytes(ISO_8859_1)))
        .isEqualTo("x|y");
    assertThat(
            TestTable.of(SIMPLE, columns, "field.delim=-2", "serialization.encoding=latin1")
                .read("xþy"))
        .isEqualTo("x|y");
    assertThat(TestTable.of(SIMPLE, columns, "field.delim=，").read("中，文")).isEqualTo("中|文");
  }

  @Test
  void escapesAndTheNullMarkerFollowTheTable() {
    TestTable table =
        TestTable.of(
            MULTI,
            "a string, b string",
            "field.delim=::",
            "escape.delim=\\",
            "serialization.null.format=");
    assertThat(table.read("x\\::y\\n\\\\::z\\")).isEqualTo("x::y\n\\|z\\");
    assertThat(table.read("::\\N")).isEqualTo("NULL|N");
  }

  @Test
  void onlyFieldsThatAreReadAreChecked() {
    TestTable table = TestTable.of(SIMPLE, "a string, n int, b string", "field.delim=,");
    byte[] line = "ÿ,abc,ok".getBytes(ISO_8859_1);
    assertThat(table.parse(line, 0).remedy()).contains("serialization.encoding");
    assertThat(table.without("a").read(line)).isEqualTo("!column n: not an int");
    assertThat(table.without("a", "n").read(line)).isEqualTo("NULL|NULL|ok");
  }

  @Test
  void collectionsUseTheirLevelsSeparators() {
    TestTable table =
        TestTable.of(
            SIMPLE, "l array<int>, m map<string,array<int>>, s struct<x:string,y:int>", NESTED);
    assertThat(table.read("1,,3;a:1\4" + "2,b,a:9;p,4"))
        .isEqualTo("[1,null,3]|{\"a\":[1,2],\"b\":null}|{\"x\":\"p\",\"y\":4}");
    assertThat(table.read(";;")).isEqualTo("[]|{}|{\"x\":\"\",\"y\":null}");
    assertThat(table.read("-;\\N;\\N")).isEqualTo("NULL|NULL|NULL");
    assertThat(table.read("1,x;;")).isEqualTo("!column l: not an int");
    assertThat(table.read(";;p,4,5")).isEqualTo("!column s: too many fields (2 declared)");
    assertThat(table.read(";\\N:1;")).isEqualTo("!column m: a map key is NULL");
  }

  @Test
  void aLargeMapStillHasEachKeyOnce() {
    String entries =
        IntStream.range(0, 3000).mapToObj(i -> i % 1500 + ":" + i).collect(Collectors.joining(","));
    for (String key : List.of("string", "int", "double")) {
      TestTable table = TestTable.of(SIMPLE, "m map<" + key + ",int>", NESTED);
      assertThat(table.read(entries)).endsWith(":1499}");
      assertThat(((MapColumnVector) table.batch().cols[0]).childCount).isEqualTo(1500);
    }
  }

  @Test
  void aRejectedLineLeavesNothingBehind() {
    TestTable table = TestTable.of(SIMPLE, "a int, l array<int>", NESTED);
    assertThat(table.fault("-;-,2,x")).isNotNull();
    assertThat(table.read("1;5")).isEqualTo("1|[5]");
    assertThat(((ListColumnVector) table.batch().cols[1]).childCount).isEqualTo(1);
  }

  @Test
  void aMultiDelimitTableNeedsItsDelimiter() {
    assertThatThrownBy(() -> TestTable.of(MULTI, "a int"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("field.delim");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          x01 => 'x01', since HiveQL has no \\x escape: write '\\001';
          1   => '\\001';
          9   => '\\t';
          -2  => '-2';
          \\t => '\\\\t';
          """)
  void aWrongFieldCountNamesTheDelimiterInForce(String delimiter, String shown) {
    TestTable table = TestTable.of(TestTable.SIMPLE, "a int, b int", "field.delim=" + delimiter);

    assertThat(table.fault("1,2").remedy()).startsWith("the delimiter is " + shown);
  }

  @Test
  void aStructsWrongFieldCountNamesItsOwnDelimiter() {
    TestTable table = TestTable.of(TestTable.SIMPLE, "s struct<a:int,b:int>", "collection.delim=:");

    assertThat(table.fault("1;2").remedy()).startsWith("the delimiter is ':';");
  }
}

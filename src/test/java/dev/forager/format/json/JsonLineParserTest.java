package dev.forager.format.json;

import static dev.forager.format.TestTable.HCATALOG;
import static dev.forager.format.TestTable.JSON;
import static dev.forager.format.TestTable.OPENX;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.format.TestTable;
import dev.forager.plan.Setting;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLineParserTest {
  private static final String COLUMNS = "a int, s string, r array<int>";

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          { "A" : 1 , "x":{"a":[2,"}"]}}       => 1|NULL|NULL
          {"a":"010","s":null,"r":[1,null]}    => 10|NULL|[1,null]
          {"a":1.5E3,"s":"null","r":[]}        => 1500|null|[]
          {"a":"","s":true,"r":""}             => NULL|true|NULL
          {"s":"\\u4e2d\\ud83d\\ude00\\"\\/"}  => NULL|中😀"/|NULL
          {"s":1.50}                           => NULL|1.5|NULL
          {"s":0.12345678901234567890123}      => NULL|0.12345678901234567890123|NULL
          {"s":{"k":1e3, "b":["\\n\\u0041"]}}  => NULL|{"k":1000.0,"b":["\\nA"]}|NULL
          {"a":"abc"}                          => !column a: not an int
          {"a":12.7}                           => !column a: not an int
          {"a":true}                           => !column a: not an int
          {"a":1e99999999999}                  => !column a: not an int
          {"a":3000000000}                     => !column a: out of range for int
          {"a":[1]}                            => !column a: a JSON object or array where int is declared
          {"a":1,"s":"ab{"a":2}                => !malformed JSON
          {"a":1,"r":[1,                       => !malformed JSON
          {"x":"\\q"}                          => !malformed JSON
          {"s":"\\ud83d"}                      => !malformed JSON
          {a:1}                                => !malformed JSON
          {"a":1}{"a":2}                       => !text follows the JSON object
          {"a":1} junk                         => !text follows the JSON object
          null                                 => !not a JSON object
          """)
  void everySerDeReadsOrNamesTheFault(String line, String expected) {
    for (String serde : List.of(JSON, HCATALOG, OPENX)) {
      TestTable table = TestTable.of(serde, COLUMNS);
      assertThat(table.read(line)).isEqualTo(expected);
      assertThat(table.read("{\"a\":5}")).as("the next line").isEqualTo("5|NULL|NULL");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {JSON, OPENX})
  void theLastKeyWinsAndMapKeysKeepTheirCase(String serde) {
    assertThat(
            TestTable.of(serde, "id int, m map<string,string>", "forager.json.keep.case=true")
                .read("{\"Id\":1,\"id\":2,\"m\":{\"Ab\":\"w\",\"\\u0061b\":1,\"Ab\":\"x\"}}"))
        .isEqualTo("2|{\"Ab\":\"x\",\"ab\":\"1\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {JSON, OPENX})
  void anObjectForAnArrayIsARejectThatNamesTheKey(String serde) {
    assertThat(TestTable.of(serde, COLUMNS).read("{\"r\":{\"k\":1}}")).startsWith("!column r: ");
  }

  @Test
  void whatIsNotReadIsNotChecked() {
    TestTable table = TestTable.of(JSON, COLUMNS);
    byte[] line = "{\"s\":\"ÿ\\n\",\"r\":{\"k\":\"ÿ\"},\"a\":1}".getBytes(ISO_8859_1);
    assertThat(table.parse(line, 0).remedy()).contains("serialization.encoding");
    assertThat(table.without("s", "r").read(line)).isEqualTo("1|NULL|NULL");
  }

  @Test
  void nestingHasALimit() {
    TestTable table = TestTable.of(JSON, COLUMNS);
    int depth = JsonTokens.MAX_DEPTH - 1;
    assertThat(table.fault("{\"x\":" + "[".repeat(depth) + "]".repeat(depth) + "}")).isNull();
    assertThat(table.read("{\"s\":" + "[".repeat(100_000)))
        .startsWith("!JSON nested over 500 deep");
  }

  @Test
  void aRejectedLineLeavesNothingBehind() {
    TestTable table = TestTable.of(JSON, "l array<struct<n:int,t:array<string>>>");
    assertThat(table.fault("{\"l\":[null,{\"t\":[\"a\",null]},{\"n\":\"x\"}]}")).isNotNull();
    assertThat(table.read("{\"l\":[{\"n\":1},{\"t\":[\"b\",\"c\"]}]}"))
        .isEqualTo("[{\"n\":1,\"t\":null},{\"n\":null,\"t\":[\"b\",\"c\"]}]");
    ListColumnVector list = (ListColumnVector) table.batch().cols[0];
    assertThat(list.childCount).isEqualTo(2);
    assertThat(((ListColumnVector) ((StructColumnVector) list.child).fields[1]).childCount)
        .isEqualTo(2);
  }

  @Test
  void aRejectIsExplained() {
    TestTable table = TestTable.of(JSON, COLUMNS);
    assertThat(table.explain("{\"a\":1;2}"))
        .isEqualTo("reading stopped at character 7, before: ;2}");
    assertThat(table.explain("{\"s\":\"cut")).isEqualTo("reading stopped at the end of the line");
    assertThat(table.explain("{},")).isEqualTo("the object ends at character 3, before: ,");
    assertThat(table.explain("{\"a\":\"x\"}")).isNull();
  }

  @Test
  void hivesPropertiesHold() {
    assertThat(TestTable.of(JSON, "a int", "text.ignore.extra.fields=false").read("{\"b\":1}"))
        .isEqualTo("!a key that is not declared");
    assertThat(
            TestTable.of(JSON, "s string", "json.stringify.complex.fields=false")
                .read("{\"s\":[]}"))
        .startsWith("!column s");
    assertThat(TestTable.of(JSON, "b binary").read("{\"b\":\"hi!\"}"))
        .isEqualTo("!column b: not Base64");
    assertThat(
            TestTable.of(JSON, "b binary", "json.binary.format=rawstring").read("{\"b\":\"aGk=\"}"))
        .isEqualTo("aGk=");
    assertThat(TestTable.of(JSON, "a int, b boolean").read("{\"_col1\":1}")).isEqualTo("NULL|true");
  }

  @Test
  void openXMapsKeysAtAnyDepthAndToSeveralColumns() {
    TestTable table =
        TestTable.of(
            OPENX,
            "ts string, e struct<ts:int,a_b:int>, raw string, timestamp bigint",
            "mapping.ts=timeStamp",
            "mapping.raw=e",
            "dots.in.keys=true");
    assertThat(table.read("{\"ts\":0,\"Timestamp\":12,\"e\":{\"timestamp\":\"3\", \"a.b\":4}}"))
        .isEqualTo("12|{\"ts\":3,\"a_b\":4}|{\"timestamp\":\"3\",\"a.b\":4}|12");
    assertThat(
            TestTable.of(OPENX, "a int, b int", "case.insensitive=false", "mapping.b=A")
                .read("{\"a\":1,\"A\":2}"))
        .isEqualTo("1|2");
  }

  @Test
  void openXHasItsOwnShapesAndTimes() {
    TestTable table = TestTable.of(OPENX, COLUMNS);
    assertThat(table.read("[1,\"x\",5]")).isEqualTo("1|x|[5]");
    assertThat(table.read("[1,\"x\",null,4]")).startsWith("!too many fields");
    assertThat(
            TestTable.of(OPENX, "t array<timestamp>")
                .set(Setting.TIME_ZONE.key(), "+08:00")
                .read("{\"t\":[1475912715,\"1475912715001\",1475912715.25]}"))
        .isEqualTo(
            "[\"2016-10-08 15:45:15\",\"2016-10-08 15:45:15.001\",\"2016-10-08 15:45:15.25\"]");
  }

  @Test
  void openXGivesRowsOfNullsOnlyWhenHivesRowsAreAskedFor() {
    TestTable ignoring = TestTable.of(OPENX, COLUMNS, "ignore.malformed.json=true");
    assertThat(ignoring.read("{\"a\":1,")).isEqualTo("!malformed JSON");
    assertThat(ignoring.withHiveRows().read("{\"a\":1,")).isEqualTo("NULL|NULL|NULL");
    TestTable table = TestTable.of(OPENX, COLUMNS).withHiveRows();
    assertThat(
            Stream.of("", "not json", "{\"a\":12.7} junk", "{\"a\":3000000000}", "{\"a\":1,")
                .map(table::read))
        .containsExactly(
            "NULL|NULL|NULL",
            "NULL|NULL|NULL",
            "12|NULL|NULL",
            "-1294967296|NULL|NULL",
            "!malformed JSON");
  }

  @Test
  void openxPutsEveryKeyIntoLowerCaseUnlessTheTableIsCaseSensitive() {
    String columns = "m map<string,map<string,string>>, s string";
    String line = "{\"m\":{\"UserId\":{\"\\u00c9T\":\"V\"}},\"s\":[{\"K\":\"V\"}]}";
    String kept = "{\"UserId\":{\"ÉT\":\"V\"}}|[{\"K\":\"V\"}]";

    assertThat(TestTable.of(OPENX, columns).read(line))
        .isEqualTo("{\"userid\":{\"ét\":\"V\"}}|[{\"k\":\"V\"}]");
    assertThat(TestTable.of(OPENX, columns, "case.insensitive=false").read(line)).isEqualTo(kept);
    assertThat(TestTable.of(JSON, columns).read(line)).isEqualTo(kept);
  }

  @Test
  void openxDoesNotLoseOneOfTwoKeysThatDifferOnlyInCase() {
    TestTable table = TestTable.of(OPENX, "m map<string,int>");

    assertThat(table.read("{\"m\":{\"Ab\":1,\"ab\":2}}"))
        .isEqualTo("!column m: two map keys are equal in lower case");
    assertThat(table.read("{\"m\":{\"ab\":1,\"ab\":2}}")).isEqualTo("{\"ab\":2}");
  }
}

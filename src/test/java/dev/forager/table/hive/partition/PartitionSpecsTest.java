package dev.forager.table.hive.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.SampleTables;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.sql.ddl.PartitionClause;
import dev.forager.sql.syntax.HiveSyntax;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionSpecsTest {
  private static List<String> staticValues(String clause, String firstType) {
    Table table = SampleTables.owned(new TableName("d", "t"), "a", "b", "c");
    table.getPartitionKeys().get(0).setType(firstType);
    PartitionSpec spec =
        HiveSyntax.descendants(HiveSyntax.parse("INSERT INTO t " + clause + " SELECT 1")).stream()
            .filter(node -> node.getType() == HiveParser.TOK_TAB)
            .map(PartitionClause::in)
            .findFirst()
            .orElseThrow();
    return PartitionSpecs.staticValues(spec, table);
  }

  @Test
  void ordersValuesByTheTablesKeys() {
    assertThat(staticValues("PARTITION (B='x', a=1, c)", "int")).containsExactly("1", "x");
    assertThat(staticValues("PARTITION (a, b, c)", "int")).isEmpty();
    assertThat(staticValues("", "int")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          int          | 08                | 8
          int          | '08'              | 8
          bigint       | 10L               | 10
          string       | '08'              | 08
          string       | 08                | 08
          string       | 'a' '\\tb'        | "a\tb"
          string       | DATE '2020-01-02' | 2020-01-02
          boolean      | TRUE              | true
          decimal(5,2) | 1.50              | 1.5
          char(3)      | 'a'               | "a  "
          """)
  void spellsLiteralsByTheKeysType(String type, String literal, String value) {
    assertThat(staticValues("PARTITION (a=" + literal + ", b, c)", type)).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          int          | a='abc'                | not of its type
          int          | a=12.7                 | not of its type
          tinyint      | a=300                  | not of its type
          varchar(2)   | a='abc'                | not of its type
          char(2)      | a='abc'                | not of its type
          decimal(3,1) | a=1.25                 | not of its type
          decimal(3,1) | a='1e999999999'        | not of its type
          boolean      | a='yes'                | not of its type
          date         | a='2020-02-30'         | not of its type
          timestamp    | a='2020-01-02 25:00:00' | not of its type
          int          | z=1                    | partitioned by (a, b, c)
          int          | a=1, a=2               | twice
          int          | a, b='x'               | a comes before it
          int          | a=1, c, b              | table's order
          """)
  void refusesWhatItWouldHaveToGuess(String type, String terms, String message) {
    assertThatThrownBy(() -> staticValues("PARTITION (" + terms + ")", type))
        .hasMessageContaining(message);
  }

  @Test
  void agreesWithHivesConversionsOnValidValues() {
    Random random = new Random(11);
    for (int i = 0; i < 300; i++) {
      String number = BigDecimal.valueOf(random.nextInt(200_000) - 100_000, 2).toPlainString();
      String date =
          String.format(
              Locale.ROOT,
              "%d-%d-%02d",
              1900 + random.nextInt(200),
              1 + random.nextInt(12),
              1 + random.nextInt(28));
      String time =
          String.format(
              Locale.ROOT,
              " %02d:%02d:%02d%s",
              random.nextInt(24),
              random.nextInt(60),
              random.nextInt(2) * 30,
              random.nextBoolean() ? "" : "." + random.nextInt(1000) + "0");
      Map.of(
              "int",
              String.format(Locale.ROOT, "%+06d", random.nextInt(2000) - 1000),
              "float",
              number,
              "double",
              number + "e" + random.nextInt(9),
              "decimal(8,2)",
              number,
              "date",
              date,
              "timestamp",
              date + time)
          .forEach((type, text) ->
              assertThat(PartitionValues.normalize(text, type)).contains(byHive(text, type)));
    }
  }

  private static String byHive(String text, String type) {
    return ObjectInspectorConverters.getConverter(
            PrimitiveObjectInspectorFactory.javaStringObjectInspector,
            TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
                TypeInfoUtils.getTypeInfoFromTypeString(type)))
        .convert(text)
        .toString();
  }
}

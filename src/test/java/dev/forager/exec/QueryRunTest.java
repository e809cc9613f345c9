package dev.forager.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.vector.RandomValues;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryRunTest {
  private static final Relation.Scan NUMBERS = Sql.scan(0, "n int");

  private final Functions functions = Sql.open(Sql.UTC);

  @AfterEach
  void close() {
    functions.close();
  }

  @Test
  void readsOnlyTheColumnsThatMatter() {
    Relation scan = Sql.scan(0, "a int, b string, c string, tags array<string>, d int");
    Relation exploded =
        Sql.lateral(functions, Sql.where(functions, scan, "a > 0"), false, "explode", "tags");
    Relation inner = Sql.select(functions, exploded, "b", "upper(c)", "d");
    Relation union = new Relation.Union(List.of(inner, inner));
    assertThat(columnsRead(Sql.select(functions, union, "c0"))).containsOnly(0, 1, 3);
  }

  @Test
  void plainColumnsAndConversionsNeedNoHiveSession() {
    Expression input = new Expression.Input(0, "int");
    Relation project =
        Sql.project(NUMBERS, List.of(input, new Expression.Convert(input, "string")));
    assertThat(Sql.run(functions, project, Sql.each(7))).containsExactly("7|7");
    assertThat(SessionState.get()).isNull();
  }

  @Test
  void followsASelectionAndRepeatingVectorsAndChangesNeither() throws IOException {
    Relation.Scan scan = Sql.scan(0, "n int, file string");
    Relation select =
        Sql.select(
            functions,
            Sql.where(functions, scan, "n <> 2"),
            "n",
            "named_struct('f', split(file, '-'))",
            "concat(file, n)");
    VectorizedRowBatch batch = Vectors.batch(scan.columns());
    Arrays.setAll(((LongColumnVector) batch.cols[0]).vector, row -> row);
    batch.cols[1].isRepeating = true;
    batch.selectedInUse = true;
    batch.size = 3;
    System.arraycopy(new int[] {1, 2, 5}, 0, batch.selected, 0, 3);
    List<String> lines = new ArrayList<>();
    try (QueryRun run = QueryRun.open(List.of(Sql.collect(select, lines)), functions)) {
      for (String file : List.of("a-b", "c")) {
        ((BytesColumnVector) batch.cols[1]).setVal(0, file.getBytes(UTF_8));
        run.input(0).accept(batch);
      }
    }
    assertThat(lines)
        .containsExactly(
            "1|{\"f\":[\"a\",\"b\"]}|a-b1",
            "5|{\"f\":[\"a\",\"b\"]}|a-b5",
            "1|{\"f\":[\"c\"]}|c1",
            "5|{\"f\":[\"c\"]}|c5");
    assertThat(Arrays.copyOf(batch.selected, batch.size)).containsExactly(1, 2, 5);
  }

  @Test
  void aLimitSpansBatchesAndSaysWhenItIsReached() throws IOException {
    List<String> lines = new ArrayList<>();
    Relation limit = new Relation.Limit(NUMBERS, 1023, 2);
    try (QueryRun run = QueryRun.open(List.of(Sql.collect(limit, lines)), functions)) {
      Sql.feed(run.input(0), NUMBERS.columns(), Set.of(0), numbers(1024));
      assertThat(run.isSatisfiedWith(0)).isFalse();
      Sql.feed(run.input(0), NUMBERS.columns(), Set.of(0), numbers(5));
      assertThat(run.isSatisfiedWith(0)).isTrue();
    }
    assertThat(lines).containsExactly("1023", "0");
  }

  @Test
  void countsAUnionOfAScanAndValues() {
    List<List<Expression>> rows =
        IntStream.range(0, 1100)
            .mapToObj(i -> List.of(Sql.typed(functions, "" + i, List.of())))
            .toList();
    Relation union =
        new Relation.Union(List.of(NUMBERS, new Relation.Values(rows, NUMBERS.columns())));
    assertThat(
            Sql.run(functions, Sql.count(Sql.where(functions, union, "n >= 1000")), numbers(3000)))
        .containsExactly("2100");
    assertThat(Sql.run(functions, Sql.count(NUMBERS), List.of())).containsExactly("0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "explode; array<array<string>>",
        "explode; map<string,decimal(20,2)>",
        "posexplode; array<timestamp>",
        "inline; array<struct<a:int,b:array<string>>>"
      })
  void explodesAsAPlainLoopDoes(String function, String type) {
    Relation.Scan scan = Sql.scan(0, "n int, v " + type);
    RandomValues values = new RandomValues(2);
    TypeInfo collection = scan.columns().get(1).typeInfo();
    List<List<Object>> rows =
        IntStream.range(0, 1500).mapToObj(n -> Sql.row(n, values.next(collection))).toList();
    for (boolean outer : new boolean[] {false, true}) {
      Relation exploded = Sql.lateral(functions, scan, outer, function, "v");
      int width = exploded.columns().size();
      List<List<Object>> expected = new ArrayList<>();
      for (List<Object> row : rows) {
        List<List<Object>> made = plainExplode(function, row.get(1));
        for (List<Object> cells : made.isEmpty() && outer ? List.of(List.of()) : made) {
          expected.add(
              Arrays.asList(
                  Arrays.copyOf(Stream.concat(row.stream(), cells.stream()).toArray(), width)));
        }
      }
      assertThat(Sql.run(functions, exploded, rows))
          .isEqualTo(Sql.run(functions, new Relation.Scan(0, exploded.columns()), expected));
    }
  }

  @Test
  void explodesLongArraysAndConstantsInTurn() {
    Relation first = Sql.lateral(functions, NUMBERS, false, "posexplode", "split(space(n), ' ')");
    Relation second = Sql.lateral(functions, first, false, "explode", "array(1, 2)");
    Relation last =
        Sql.select(functions, Sql.where(functions, second, "pos = n"), "n", "pos", "col");
    assertThat(Sql.run(functions, last, Sql.each(5000, 1)))
        .containsExactly("5000|5000|1", "5000|5000|2", "1|1|1", "1|1|2");
  }

  @Test
  void drivesHivesOtherTableFunctions() {
    Relation texts = Sql.scan(0, "s string");
    assertThat(
            Sql.run(
                functions,
                Sql.lateral(functions, texts, false, "json_tuple", "s", "'a'", "'b'"),
                Sql.each("{\"b\":2}", "bad")))
        .containsExactly("{\"b\":2}|NULL|2", "bad|NULL|NULL");
    assertThat(
            Sql.run(
                functions,
                Sql.lateral(functions, texts, false, "stack", "2", "s", "'y'"),
                Sql.each("x")))
        .containsExactly("x|x", "x|y");
    assertThat(
            Sql.run(
                functions,
                Sql.lateral(functions, texts, false, "parse_url_tuple", "s", "'HOST'"),
                Sql.each("http://a/")))
        .containsExactly("http://a/|a");
    assertThatThrownBy(() -> Sql.lateral(functions, texts, false, "explode", "s"))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("Cannot make rows with explode(string): ");
  }

  private static List<List<Object>> plainExplode(String function, Object collection) {
    List<List<Object>> made = new ArrayList<>();
    if (collection instanceof Map<?, ?> map) {
      map.forEach((key, value) -> made.add(new ArrayList<>(Sql.row(key, value))));
    } else if (collection instanceof List<?> list) {
      for (Object element : list) {
        made.add(
            new ArrayList<>(
                function.equals("inline") && element instanceof List<?> fields
                    ? fields
                    : Sql.row(element)));
      }
    }
    for (int i = 0; function.equals("posexplode") && i < made.size(); i++) {
      made.get(i).add(0, i);
    }
    return made;
  }

  private Set<Integer> columnsRead(Relation relation) {
    try (QueryRun run =
        QueryRun.open(List.of(Sql.collect(relation, new ArrayList<>())), functions)) {
      return run.columnsRead(0);
    }
  }

  private static List<List<Object>> numbers(int count) {
    return Sql.each(IntStream.range(0, count).boxed().toArray());
  }
}

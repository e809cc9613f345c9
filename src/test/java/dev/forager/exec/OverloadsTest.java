package dev.forager.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.forager.error.ForagerException;
import dev.forager.exec.builtin.NativeFunction;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every name in the table of native functions, with every number and type of arguments that Hive's
 * checker takes, against Hive's row evaluator. One that is added later is covered as it is.
 */
class OverloadsTest {
  private static final Environment ENVIRONMENT =
      Sql.environment(Map.of(Setting.TIME_ZONE.key(), "Asia/Kathmandu"));
  private static final int MOST_ARGUMENTS = 5;
  private static final int ROWS = 10;

  /** Values that stay clear of the differences that the manual lists. */
  private static final Map<Column, List<?>> COLUMNS = columns();

  private static final List<String> CONSTANTS =
      List.of(
          "'a'",
          "'(a)(b)?'",
          "'%a_'",
          "'$.a'",
          "'QUERY'",
          "'yyyy-MM-dd'",
          "'Asia/Tokyo'",
          "'2'",
          "''",
          "cast('a' as char(3))",
          "cast('a' as varchar(3))",
          "2",
          "-1",
          "256",
          "2L",
          "1.5",
          "null");

  /** Enough to find out which numbers of arguments a function takes. */
  private static final List<String> FIRSTS = List.of("s", "i", "ts", "a", "b", "'a'");

  private static final List<String> LATERS = List.of("'a'", "2");

  private final Functions functions = Sql.open(ENVIRONMENT);
  private final FunctionOracle hive = new FunctionOracle(ENVIRONMENT);
  private final List<String> differences = new ArrayList<>();

  @AfterEach
  void close() {
    functions.close();
  }

  @ParameterizedTest
  @MethodSource("namesOfEachVersion")
  void agreesWithHive(List<String> names) {
    for (String name : names) {
      long compared =
          argumentLists(name, name.equals(names.get(0))).stream()
              .filter(arguments -> compare(call(name, arguments), arguments))
              .count();
      assertThat(compared).as(name).isPositive();
    }
    assertThat(differences).isEmpty();
  }

  /** The names on one line of the table have one class of maker. */
  static Collection<List<String>> namesOfEachVersion() {
    Map<Class<?>, List<String>> names = new LinkedHashMap<>();
    for (String name : new TreeSet<>(FunctionRegistry.getFunctionNames())) {
      NativeFunction version = NativeFunction.named(name, ENVIRONMENT.settings());
      if (version != null) {
        names.computeIfAbsent(version.maker().getClass(), maker -> new ArrayList<>()).add(name);
      }
    }
    return names.values();
  }

  @Test
  void castsAgreeWithHive() {
    for (Column from : COLUMNS.keySet()) {
      COLUMNS.keySet().stream()
          .map(Column::type)
          .filter(type -> !type.contains("<"))
          .forEach(
              type -> compare("cast(" + from.name() + " as " + type + ")", List.of(from.name())));
    }
    assertThat(differences).isEmpty();
  }

  /**
   * The lists that Hive takes from a few operands, and each of those with any one operand changed.
   */
  private Set<List<String>> argumentLists(String name, boolean withAllPairs) {
    List<String> columns = COLUMNS.keySet().stream().map(Column::name).toList();
    List<String> operands = Stream.concat(columns.stream(), CONSTANTS.stream()).toList();
    Set<List<String>> lists = new LinkedHashSet<>();
    for (int size = 1; size <= MOST_ARGUMENTS; size++) {
      List<List<String>> places =
          IntStream.range(0, size).mapToObj(i -> i == 0 ? FIRSTS : LATERS).toList();
      List<List<String>> taken =
          Lists.cartesianProduct(places).stream()
              .filter(arguments -> typed(call(name, arguments), arguments).isPresent())
              .limit(2)
              .toList();
      for (List<String> arguments : taken) {
        for (int i = 0; i < size; i++) {
          for (String operand : operands) {
            List<String> changed = new ArrayList<>(arguments);
            changed.set(i, operand);
            lists.add(changed);
          }
        }
      }
    }
    if (withAllPairs) {
      lists.addAll(Lists.cartesianProduct(columns, operands));
    }
    columns.forEach(column -> lists.add(List.of(column)));
    CONSTANTS.forEach(
        constant -> lists.addAll(List.of(List.of("s", constant), List.of("s", constant, "'a'"))));
    return lists;
  }

  private static String call(String name, List<String> arguments) {
    return "`" + name + "`(" + String.join(", ", arguments) + ")";
  }

  private Optional<Relation> typed(String expression, List<String> arguments) {
    try {
      return Optional.of(Sql.select(functions, new Relation.Scan(0, used(arguments)), expression));
    } catch (ForagerException refused) {
      return Optional.empty();
    }
  }

  /** Whether both gave an answer. Forager may refuse a script, but not fail on these rows alone. */
  private boolean compare(String expression, List<String> arguments) {
    Optional<Relation> select = typed(expression, arguments);
    if (select.isEmpty() || looksForTextAmongTimes(expression, arguments)) {
      return false;
    }
    List<Column> input = used(arguments);
    List<List<Object>> rows =
        IntStream.range(0, input.isEmpty() ? 1 : ROWS).mapToObj(row -> row(input, row)).toList();
    List<String> expected;
    try {
      expected = hive.evaluate(expression, input, rows, select.get().columns());
    } catch (RuntimeException hiveFails) {
      return false;
    }
    try {
      List<String> actual = Sql.run(functions, select.get(), rows);
      IntStream.range(0, rows.size())
          .filter(i -> !actual.get(i).equals(expected.get(i)))
          .limit(1)
          .forEach(i ->
              differences.add(
                  "%s of %s: %s, not %s"
                      .formatted(expression, rows.get(i), actual.get(i), expected.get(i))));
    } catch (ForagerException e) {
      differences.add(expression + ": " + e.getMessage());
    }
    return true;
  }

  /** For text that is no time this is NULL, as {@code =} is. Hive's is false. */
  private static boolean looksForTextAmongTimes(String expression, List<String> arguments) {
    return expression.startsWith("`in`")
        && arguments.contains("ts")
        && Stream.of("s", "v", "c").anyMatch(arguments::contains);
  }

  private static List<Column> used(List<String> arguments) {
    return COLUMNS.keySet().stream().filter(column -> arguments.contains(column.name())).toList();
  }

  /** Each column has a NULL in a row of its own. */
  private static List<Object> row(List<Column> input, int row) {
    List<Object> cells = new ArrayList<>();
    for (Column column : input) {
      List<?> values = COLUMNS.get(column);
      cells.add(row == ROWS - 1 - cells.size() ? null : values.get(row % values.size()));
    }
    return cells;
  }

  private static Map<Column, List<?>> columns() {
    Map<Column, List<?>> columns = new LinkedHashMap<>();
    List<String> texts =
        List.of(
            "abcAbca",
            "2",
            " a中a ",
            "2020-01-02",
            "2020-01-02 03:04:05",
            "http://h/p?a=1&b",
            "{\"a\":1}",
            "");
    columns.put(new Column("b", "boolean"), List.of(true, false));
    columns.put(new Column("y", "tinyint"), List.of((byte) 2, (byte) -1, (byte) 0));
    columns.put(new Column("i", "int"), List.of(1, 2, 0, -3, 100));
    columns.put(new Column("l", "bigint"), List.of(2L, -7L, 0L, 90L));
    columns.put(new Column("f", "float"), List.of(1.5f, 2f, -0.1f));
    columns.put(new Column("d", "double"), List.of(2d, 1.5d, 0d, -0.1d));
    columns.put(
        new Column("p", "decimal(5,2)"),
        Stream.of("2", "1.5", "-0.01").map(HiveDecimal::create).toList());
    columns.put(
        new Column("big", "decimal(30,3)"),
        Stream.of("2", "0", "-1.125").map(HiveDecimal::create).toList());
    columns.put(new Column("s", "string"), texts);
    columns.put(
        new Column("v", "varchar(20)"),
        texts.stream().map(text -> new HiveVarchar(text, 20)).toList());
    columns.put(
        new Column("c", "char(20)"), texts.stream().map(text -> new HiveChar(text, 20)).toList());
    columns.put(
        new Column("bin", "binary"),
        Stream.of("abca", "2", "").map(text -> text.getBytes(UTF_8)).toList());
    columns.put(
        new Column("dt", "date"),
        Stream.of("2020-01-02", "1969-12-31").map(Date::valueOf).toList());
    columns.put(
        new Column("ts", "timestamp"),
        Stream.of("2020-01-02 03:04:05", "2020-01-02 00:00:00", "1969-12-31 23:59:58.5")
            .map(Timestamp::valueOf)
            .toList());
    columns.put(
        new Column("a", "array<string>"), List.of(Arrays.asList("a", null, "2"), List.of()));
    columns.put(
        new Column("m", "map<string,int>"), List.of(Map.of("a", 1), Map.of("2", 2), Map.of()));
    return columns;
  }
}

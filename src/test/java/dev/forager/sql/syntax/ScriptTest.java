package dev.forager.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static List<Statement> read(String script) {
    return Script.of(script).statements(ScriptArguments.NONE);
  }

  private static ScriptArguments variable(String name, String value) {
    return new ScriptArguments(Map.of(name, value), Map.of(), Map.of());
  }

  private static ScriptArguments parameter(String name, String value) {
    return new ScriptArguments(Map.of(), Map.of(name, value), Map.of());
  }

  private static Statement.Parsed last(String script, ScriptArguments arguments) {
    List<Statement> statements = Script.of(script).statements(arguments);
    return (Statement.Parsed) statements.get(statements.size() - 1);
  }

  private static UsageException refusal(String script, ScriptArguments arguments) {
    return catchThrowableOfType(
        UsageException.class, () -> Script.of(script).statements(arguments));
  }

  private static List<String> literals(ASTNode tree) {
    return HiveSyntax.descendants(tree).stream()
        .filter(node -> node.getType() == HiveParser.StringLiteral)
        .map(HiveSyntax::literal)
        .toList();
  }

  @Test
  void semicolonsInLiteralsNamesAndCommentsSplitNothing() {
    List<Statement> statements =
        read("SELECT 'a;\\';', `b;`; -- it's; here\n/* don't; */ ;; SELECT \"--;\"");

    assertThat(statements).hasSize(2);
    assertThat(literals(((Statement.Parsed) statements.get(0)).tree())).containsExactly("a;';");
    assertThat(literals(((Statement.Parsed) statements.get(1)).tree())).containsExactly("--;");
    assertThat(statements.get(1).position()).isEqualTo(new Position(2, 17));
  }

  @Test
  void scriptSavedOnWindowsReadsTheSame() {
    assertThat(
            read(
                "\uFEFFset\u00A0a = b ;\r\n\r\nADD JAR '/a b.jar' /lib/*.jar;\r\nexit;\r\nnonsense"))
        .containsExactly(
            new Statement.Set(new Position(1, 1), "a", "b"),
            new Statement.AddJars(new Position(3, 1), List.of("/a b.jar", "/lib/*.jar")));
  }

  @Test
  void faultsHaveTheirPlaceInTheScript() {
    assertThat(refusal("SELECT 1;\n\n  SELEC a;", ScriptArguments.NONE).position())
        .isEqualTo(new Position(3, 3));
    assertThat(
            refusal("SELECT 1; SELECT date, user\n, date, FROM t", ScriptArguments.NONE).position())
        .isEqualTo(new Position(2, 7));
    assertThat(refusal("SELECT 1;\nSELECT 'a;", ScriptArguments.NONE).position())
        .isEqualTo(new Position(2, 8));
    assertThat(refusal("SELECT\n '${day}'", ScriptArguments.NONE))
        .hasMessageContaining("--hivevar day=VALUE")
        .returns(new Position(2, 3), UsageException::position);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SET a.b=true", "set hivevar:day = 1 -- today;", "ADD JAR /a.jar"})
  void aLineWithoutItsSemicolonDoesNotSwallowTheLoad(String line) {
    assertThat(refusal("USE a;\n" + line + "\n\n  INSERT INTO t SELECT 1;", ScriptArguments.NONE))
        .hasMessageContaining("semicolon")
        .returns(new Position(2, 1), UsageException::position);
  }

  @Test
  void aValueMaySpanLines() {
    assertThat(read("SET q=\nSELECT a\nFROM t; SET c=a,\nsettled; SET n=daily load of logs"))
        .map(statement -> ((Statement.Set) statement).value())
        .containsExactly("SELECT a\nFROM t", "a,\nsettled", "daily load of logs");
  }

  @Test
  void onlyForagersOwnSettingsLoseTheirQuotes() {
    assertThat(read("SET forager.comment.prefix='--'; SET day='1'"))
        .map(statement -> ((Statement.Set) statement).value())
        .containsExactly("--", "'1'");
  }

  @Test
  void deepNestingAndRunawayVariablesAreRefused() {
    assertThat(refusal("SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000), ScriptArguments.NONE))
        .hasMessageContaining("64 levels");
    assertThat(refusal("SET a=xxxx;" + "SET a=${a}${a};".repeat(40), ScriptArguments.NONE))
        .hasMessageContaining("4 MiB");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE t (@date date, @time string, @timestamp timestamp, d date, @user string)",
        "CREATE TABLE t (a array<date>, s struct<@date:date,m:map<string,timestamp>>, @range int)"
            + " PARTITIONED BY (@date date COMMENT 'x')",
        "SELECT @user, t.@date, cast(@time AS timestamp) AS @timestamp FROM t"
            + " WHERE @date > date '2020-01-01' AND @range BETWEEN 1 AND 2 AND x < @date",
        "SELECT f(@date, NOT @date, -@timestamp), date(@time) FROM (SELECT a, b @date, c AS @timestamp FROM u) t",
        "INSERT INTO @user PARTITION (@date='1', @time) SELECT @date FROM t",
        "SELECT TRANSFORM (@date) USING 'cat' AS (@date date, @user string) FROM t"
      })
  void reservedWordsAreNamesWhereTheyCannotBeAnythingElse(String marked) {
    assertThat(HiveSyntax.parse(marked.replace("@", "")).toStringTree())
        .isEqualTo(HiveSyntax.parse(marked.replaceAll("@(\\w+)", "`$1`")).toStringTree());
  }

  @Test
  void valuesFromOutsideStayInsideTheirLiterals() {
    Random random = new Random(11);
    String[] parts = {
      "'", "\"", "\\", "`", ";", "--", "/*", "\n", "${x}", "u0041", "%", "_", "中", " "
    };
    for (int round = 0; round < 300; round++) {
      StringBuilder value = new StringBuilder();
      for (int n = random.nextInt(6); n > 0; n--) {
        value.append(parts[random.nextInt(parts.length)]);
      }
      ASTNode tree =
          last(
                  "SET hivevar:y=<${x}>; SELECT '${x}', \"${hivevar:x}\", '${y}'",
                  variable("x", value.toString()))
              .tree();
      assertThat(literals(tree))
          .containsExactly(value.toString(), value.toString(), "<" + value + ">");
    }
  }

  @Test
  void outsideQuotesAVariableIsHiveQlAndAParameterIsAWord() {
    String script = "SELECT a FROM t WHERE ${x}";

    assertThat(last(script, variable("x", "a = ';'")).text()).endsWith("WHERE a = ';'");
    assertThat(refusal(script, variable("x", "a; DROP TABLE t"))).hasMessageContaining("quotes");
    assertThat(refusal(script, variable("x", "a -- "))).hasMessageContaining("quotes");
    assertThat(last(script, parameter("x", "t.a")).text()).endsWith("WHERE t.a");
    assertThat(refusal(script, parameter("x", "a OR b"))).hasMessageContaining("quotes");
    assertThat(last("SELECT 1-${x}", parameter("x", "-1")).text()).isEqualTo("SELECT 1- -1");
  }

  @Test
  void commentsDescribeParameters() {
    String script =
        """
        -- @param day The day to load
        -- @default day 2024-01-01
        -- @pattern day [[:digit:]]{4}-..-..
        SET hivevar:own=1;
        SELECT '${hivevar:day}', ${own}, '${hivevar:other}'\
        """;

    assertThat(Script.of(script).parameters())
        .containsExactly(
            new Parameter(
                "day", new Position(5, 9), "The day to load", "2024-01-01", "[[:digit:]]{4}-..-.."),
            new Parameter("other", new Position(5, 35), null, null, null));
    assertThat(last(script, parameter("other", "o")).text())
        .isEqualTo("SELECT '2024-01-01', 1, 'o'");
    assertThat(refusal(script, variable("day", "today"))).hasMessageContaining("pattern");
  }

  @Test
  void substitutionCanBeSwitchedOff() {
    assertThat(
            last("SET hive.variable.substitute=false; SELECT '${a}'", ScriptArguments.NONE).text())
        .isEqualTo("SELECT '${a}'");
  }
}

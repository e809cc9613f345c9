package dev.forager.sql.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.exec.Sql;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import dev.forager.sql.Plans;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
  private final Functions functions = Sql.open(Sql.UTC);

  @AfterEach
  void close() {
    functions.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          id + 1L; bigint int bigint
          length(upper(path)) > 1.5; boolean int string string decimal(2,1)
          cast(id AS decimal(5,1)); decimal(5,1) int
          client.v; int struct<os:string,v:int>
          tags[0] IS NULL; boolean string array<string> int
          if(id = 1, NULL, 'a' 'b'); string boolean int int void string
          year(date '2024-01-01'); int date
          split(path, '\\d'); array<string> string string
          """)
  void typesEachPartOfAnExpression(String value, String types) {
    assertThat(item(value).tree().map(Expression::type)).containsExactly(types.split(" "));
  }

  @Test
  void typesTheStructsThatAreConvertedToMeet() {
    Expression value = item("coalesce(client, named_struct('v', id + 1, 'os', path))");
    assertThat(value.operands())
        .extracting(Expression::type)
        .containsExactly("struct<os:string,v:int>", "struct<v:int,os:string>");
    assertThat(value.operands().get(1).operands())
        .extracting(Expression::type)
        .containsExactly("string", "int", "string", "string");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2; DETERMINISTIC; true
          current_timestamp; DETERMINISTIC; true
          upper(path); DETERMINISTIC; false
          rand(); VOLATILE; false
          if(true, 'a', upper(uuid())); VOLATILE; false
          """)
  void knowsWhatMayBeAssumedOfAValue(String value, Determinism determinism, boolean constant) {
    assertThat(item(value).determinism()).isEqualTo(determinism);
    assertThat(item(value).isConstant()).isEqualTo(constant);
  }

  @Test
  void splitsAConditionAndKnowsWhatEachPartReads() {
    List<Expression> parts =
        item("id > uid + id AND (path = 'a' AND true) AND (dt = 'a' OR id = 1)").conjuncts();
    assertThat(parts)
        .extracting(part -> part.inputs().boxed().toList())
        .containsExactly(List.of(0, 1), List.of(2), List.of(), List.of(5, 0));
    assertThat(parts.get(0).withInputsAt(column -> column + 10).inputs()).containsExactly(10, 11);
  }

  @Test
  void typesTheArgumentsAndColumnsOfATableFunction() {
    Relation.Generate view =
        (Relation.Generate)
            output("SELECT 1 FROM hits LATERAL VIEW posexplode(array(rand())) t AS i, r")
                .inputs()
                .get(0);
    assertThat(view.generated()).isEqualTo(Sql.columns("i int, r double"));
    assertThat(view.expressions()).extracting(Expression::type).containsExactly("array<double>");
    assertThat(view.isDeterministic()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT h.ID, client.os, id + 1, path AS p FROM hits h; id int, os string, _c2 int, p string
          SELECT * FROM users; uid bigint, name string, roles array<string>
          SELECT input__file__name FROM users; input__file__name string
          SELECT id FROM hits UNION ALL SELECT uid FROM users; id bigint
          SELECT count(*) AS n FROM hits; n bigint
          SELECT * FROM (VALUES (1, 'a'), (2.5D, NULL)) t; col1 double, col2 string
          """)
  void namesAndTypesTheColumns(String query, String columns) {
    assertThat(output(query).columns()).isEqualTo(Sql.columns(columns));
  }

  @Test
  void aTableIsOneSourceHoweverOftenItIsNamed() {
    assertThat(
            Plans.analyzed(functions, "SELECT id FROM hits UNION ALL SELECT uid FROM hits")
                .sources())
        .hasSize(1);
    assertThat(
            Plans.analyzed(functions, "SELECT 1 FROM hits a JOIN hits b ON a.id = b.id").sources())
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT nme FROM users; There is no column nme. The columns are: uid, name, roles.
          SELECT u.id FROM users u; There is no column u.id.
          SELECT name AS n FROM users WHERE n = 'a'; There is no column n.
          SELECT uid FROM hits h JOIN users u ON h.uid = u.uid; Several columns are called uid.
          SELECT x.* FROM users; There is no table called x
          SELECT *; SELECT * needs a FROM clause.
          SELECT 1 FROM users WHERE name; A condition must be true or false, but this one is string.
          SELECT uid, explode(roles) FROM users; A table function must be the only item
          SELECT 1 FROM users LATERAL VIEW explode(roles) t AS a, b; This gives 1 columns, but 2 names.
          SELECT 1 UNION ALL SELECT 1, 2; Rows of 1 and of 2 columns cannot be put together.
          SELECT id FROM hits UNION ALL SELECT roles FROM users; Column id is int in one place and array<string> in another.
          SELECT 1 FROM users JOIN (SELECT 1 AS roles) r USING (roles); Cannot compute roles = roles
          SELECT uid FROM users GROUP BY name; Cannot use uid here: it is neither a key
          SELECT DISTINCT name FROM users ORDER BY uid; Cannot use uid here: it is neither a key
          SELECT max(min(uid)) FROM users; Cannot use the aggregate min here.
          SELECT rank() OVER w FROM users; There is no window w
          SELECT 1 FROM users WHERE uid IN (SELECT id, uid FROM hits); Cannot use this subquery: it gives 2 columns
          """)
  void refusesWithTheReason(String query, String message) {
    assertThatThrownBy(() -> output(query))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  private Expression item(String value) {
    return output("SELECT " + value + " FROM hits").expressions().get(0);
  }

  private Relation output(String query) {
    return Plans.analyzed(functions, query).outputs().get(0);
  }
}

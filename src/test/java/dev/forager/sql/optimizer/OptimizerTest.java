package dev.forager.sql.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.exec.Sql;
import dev.forager.exec.expression.ExpressionText;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.sql.Plans;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptimizerTest {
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
          h.uid = u.uid; uid~uid; ``
          upper(name) = path AND id > u.uid; path~upper(name); id > uid
          id <=> u.uid AND (path = name AND dt = 'a'); id~uid, path~name; ``
          id = u.uid AND tags = roles AND id + u.uid = 1; id~uid, tags~roles; id + uid = 1
          id = u.uid AND (path = name OR id = h.uid); id~uid; path = name OR id = uid
          """)
  void keysAreTheEqualitiesBetweenAValueOfEachSide(String condition, String keys, String rest) {
    Join join =
        (Join)
            optimized("SELECT 1 FROM hits h JOIN users u ON " + condition).get(0).inputs().get(0);
    assertThat(
            join.keys().stream()
                .map(key -> text(key.left(), join) + "~" + text(key.right(), join.right()))
                .collect(Collectors.joining(", ")))
        .isEqualTo(keys);
    assertThat(
            join.residuals().stream()
                .map(part -> text(part, join))
                .collect(Collectors.joining(", ")))
        .isEqualTo(rest);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT upper(path) FROM hits WHERE id > 1",
        "SELECT explode(tags) FROM hits",
        "SELECT 1"
      })
  void equalBranchesBecomeOneAlsoForAWorker(String branch) {
    Relation union = SerializationUtils.roundtrip(union(branch));
    assertThat(union.inputs().get(0)).isSameAs(union.inputs().get(1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT uuid() FROM hits",
        "SELECT id FROM hits WHERE rand() > 0.5",
        "SELECT TRANSFORM (id) USING 'cat' FROM hits"
      })
  void volatileBranchesStayApartAboveTheirScan(String branch) {
    Relation union = union(branch);
    assertThat(union.inputs().get(0))
        .isEqualTo(union.inputs().get(1))
        .isNotSameAs(union.inputs().get(1));
    assertThat(union.tree().filter(Relation.Scan.class::isInstance)).hasSize(1);
  }

  @Test
  void aRewriteBelowASharedVolatileSubtreeKeepsItShared() {
    List<Relation> outputs =
        optimized(
            "FROM (SELECT uuid() AS u FROM hits JOIN users ON path = name) s INSERT INTO a SELECT u INSERT INTO b SELECT upper(u)");
    Relation shared = outputs.get(0).inputs().get(0);
    assertThat(outputs.get(1).inputs().get(0)).isSameAs(shared);
    assertThat(((Join) shared.inputs().get(0)).keys()).hasSize(1);
  }

  @Test
  void aPlanThatNoRuleChangesKeepsItsRelations() {
    LogicalPlan plan = Plans.analyzed(functions, "SELECT id FROM hits WHERE id > 1 LIMIT 3");
    assertThat(Optimizer.optimize(plan, functions).outputs().get(0))
        .isSameAs(plan.outputs().get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT id FROM hits WHERE dt = 'a' AND id = 1; [[a, ]]
          SELECT id FROM hits WHERE 'x' = site AND dt IN ('a', 'b'); [[a, x], [b, x]]
          SELECT id FROM (SELECT site AS dt, id FROM hits) t WHERE dt = 'x'; [[, x]]
          SELECT id FROM hits WHERE dt IN ('a', upper('b')) AND site > 'x'; [[, ]]
          SELECT id FROM hits WHERE dt = 'a' OR id = 1; [[, ]]
          SELECT id FROM (SELECT * FROM hits LIMIT 1) t WHERE dt = 'a'; [[, ]]
          """)
  void namesThePartitionsToAskTheCatalogFor(String query, String patterns) {
    LogicalPlan plan = Plans.analyzed(functions, query);
    assertThat(NamedPartitions.in(plan.outputs(), 0, plan.sources().get(0)))
        .singleElement()
        .extracting(NamedPartitions::patterns)
        .hasToString(patterns);
  }

  private Relation union(String branch) {
    return optimized(branch + " UNION ALL " + branch)
        .get(0)
        .tree()
        .filter(Relation.Union.class::isInstance)
        .findFirst()
        .orElseThrow();
  }

  private List<Relation> optimized(String query) {
    return Optimizer.optimize(Plans.analyzed(functions, query), functions).outputs();
  }

  private static String text(Expression value, Relation input) {
    return ExpressionText.of(value.syntax(), input.columns());
  }
}

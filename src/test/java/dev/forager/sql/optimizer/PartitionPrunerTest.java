package dev.forager.sql.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.exec.Sql;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.storage.PartitionNames;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionPrunerTest {
  private static final Source SOURCE =
      new Source(
          new TableName("default", "t"),
          Sql.columns("x int, tags array<int>"),
          Sql.columns("dt string, h int"),
          Stream.of("a/1", "a/02", "b/1", PartitionNames.DEFAULT_VALUE + "/3")
              .map(name ->
                  new Source.Part(
                      List.of(name.split("/")),
                      new Descriptor(name, List.of(), "", "", "", Map.of())))
              .toList(),
          false);
  private static final Relation SCAN = new Relation.Scan(0, SOURCE.scannedColumns());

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
          dt = 'a'; 01
          h = 2 and x > 0; 1
          upper(dt) = 'B' or h > 2; 23
          (dt = 'a' and h = 1 and x = 1) or (dt = 'b' and x = 2); 02
          dt is null; 3
          dt <> 'a'; 2
          dt = 'a' or x = 1; 0123
          not (dt = 'a' and x = 1); 0123
          h = x; 0123
          rand() > h; 0123
          h * 2147483647 < 0; 13
          input__file__name = ''; 0123
          false; ``
          """)
  void keepsThePartitionsThatMayMeetACondition(String condition, String kept) {
    assertThat(kept(Sql.where(functions, SCAN, condition))).isEqualTo(kept);
  }

  @Test
  void looksThroughProjectionsViewsAndUnions() {
    Relation inner =
        Sql.select(
            functions, Sql.lateral(functions, SCAN, false, "explode", "tags"), "col", "h + 1");
    assertThat(kept(Sql.where(functions, inner, "c1 = 2 and c0 = 5"))).isEqualTo("02");
    Relation union =
        new Relation.Union(
            List.of(Sql.where(functions, SCAN, "h = 1"), Sql.where(functions, SCAN, "h = 2")));
    assertThat(kept(Sql.where(functions, union, "dt = 'a'"))).isEqualTo("01");
  }

  @Test
  void keepsWhatAnyInsertOrALimitNeeds() {
    assertThat(kept(Sql.where(functions, SCAN, "h = 2"), Sql.where(functions, SCAN, "h = 3")))
        .isEqualTo("13");
    assertThat(
            kept(
                Sql.where(
                    functions,
                    new Relation.Limit(Sql.where(functions, SCAN, "h = 1"), 0, 1),
                    "dt = 'b'")))
        .isEqualTo("02");
  }

  @Test
  void anOuterJoinKeepsTheRowsThatDecideItsNulls() {
    Relation other = Sql.scan(1, "y int");
    assertThat(kept(Sql.join(functions, SCAN, other, "x = y and dt = 'b'", false))).isEqualTo("2");
    assertThat(kept(Sql.join(functions, SCAN, other, "x = y and dt = 'b'", true)))
        .isEqualTo("0123");
    assertThat(kept(Sql.join(functions, other, SCAN, "x = y and dt = 'b'", true))).isEqualTo("2");
    assertThat(
            kept(
                Sql.where(
                    functions, Sql.join(functions, other, SCAN, "x = y", true), "dt is null")))
        .isEqualTo("0123");
    assertThat(
            kept(
                Sql.where(
                    functions, Sql.join(functions, other, SCAN, "x = y", false), "dt is null")))
        .isEqualTo("3");
  }

  /** The positions of the partitions that are kept. */
  private String kept(Relation... relations) {
    return new PrunePartitions(functions)
            .apply(new LogicalPlan(List.of(SOURCE), List.of(relations)))
            .sources()
            .get(0)
            .parts()
            .stream()
            .map(part -> String.valueOf(SOURCE.parts().indexOf(part)))
            .collect(Collectors.joining());
  }
}

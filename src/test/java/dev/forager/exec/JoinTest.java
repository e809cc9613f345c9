package dev.forager.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import dev.forager.sql.optimizer.Relations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest {
  private static final Relation.Scan LEFT = Sql.scan(0, "id int, k string, n int");
  private static final Relation.Scan RIGHT = Sql.scan(1, "rid int, rk string, rn bigint");

  private final Functions functions = Sql.open(Sql.UTC);

  @AfterEach
  void close() {
    functions.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void agreesWithNestedLoops(boolean outer) {
    Random random = new Random(4);
    Supplier<String> key = () -> random.nextInt(50) == 0 ? null : "k" + random.nextInt(400);
    List<List<Object>> left =
        IntStream.range(0, 1500).mapToObj(i -> Sql.row(i, key.get(), i % 3)).toList();
    List<List<Object>> right =
        IntStream.range(0, 2500).mapToObj(i -> Sql.row(i, key.get(), i % 4L)).toList();
    BiPredicate<List<Object>, List<Object>> sameKey =
        (l, r) -> l.get(1) != null && l.get(1).equals(r.get(1));
    Map<String, BiPredicate<List<Object>, List<Object>>> conditions =
        Map.of(
            "k = rk",
            sameKey,
            "upper(rk) = upper(k) and n = rn",
            sameKey.and((l, r) -> (int) l.get(2) == (long) r.get(2)),
            "k = rk and id > rid and rn = 1",
            sameKey.and((l, r) -> (int) l.get(0) > (int) r.get(0) && r.get(2).equals(1L)),
            "k <=> rk",
            (l, r) -> Objects.equals(l.get(1), r.get(1)));
    conditions.forEach((text, holds) -> {
      List<String> expected = new ArrayList<>();
      for (List<Object> l : left) {
        List<String> pairs =
            right.stream()
                .filter(r -> holds.test(l, r))
                .map(r -> l.get(0) + "|" + r.get(0))
                .toList();
        expected.addAll(pairs.isEmpty() && outer ? List.of(l.get(0) + "|NULL") : pairs);
      }
      Relation ids =
          Sql.select(functions, Sql.join(functions, LEFT, RIGHT, text, outer), "id", "rid");
      assertThat(Sql.run(functions, ids, left, right).stream().sorted().toList())
          .as(text)
          .isEqualTo(expected.stream().sorted().toList());
    });
  }

  @Test
  void keysOfDifferentTypesMatchAsEqualsSays() {
    Relation texts =
        Sql.join(functions, Sql.scan(0, "s string"), Sql.scan(1, "i int"), "s = i", false);
    assertThat(Sql.run(functions, texts, Sql.each("1.0", "-0", "x"), Sql.each(0, 1, null)))
        .containsExactly("1.0|1", "-0|0");
    Relation decimals =
        Sql.join(functions, Sql.scan(0, "p decimal(5,2)"), Sql.scan(1, "l bigint"), "p = l", false);
    assertThat(Sql.run(functions, decimals, Sql.each(HiveDecimal.create(2)), Sql.each(200L, 2L)))
        .containsExactly("2.00|2");
  }

  @Test
  void aLookupMayHoldAJoinWhoseSourcesComeInAnyOrder() {
    Relation lookup =
        Sql.join(
            functions, Sql.scan(1, "b int"), Sql.scan(2, "c int, name string"), "b = c", false);
    Relation join = Sql.join(functions, Sql.scan(0, "a int"), lookup, "a = b", true);
    assertThat(Relations.lookupSources(List.of(join))).containsOnly(1, 2);
    assertThat(Sql.run(functions, join, Sql.each(1, 2), Sql.each(1, 2), List.of(Sql.row(2, "two"))))
        .containsExactly("1|NULL|NULL|NULL", "2|2|2|two");
  }

  @Test
  void aLookupThatOutgrowsItsMemoryStillJoins() {
    List<List<Object>> wide =
        IntStream.range(0, 3000).mapToObj(i -> Sql.row(i, "x".repeat(100), 0L)).toList();
    List<List<Object>> left = List.of(Sql.row(5, "", 0), Sql.row(-1, "", 0));
    try (Functions small = Sql.open(Sql.environment(Map.of("forager.task.max.bytes", "5000")))) {
      Relation join = Sql.join(small, LEFT, RIGHT, "id = rid", true);
      assertThat(Sql.run(small, Sql.select(small, join, "id", "length(rk)"), left, wide))
          .containsExactlyInAnyOrder("5|100", "-1|NULL");
    }
  }
}

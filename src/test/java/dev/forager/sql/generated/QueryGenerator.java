package dev.forager.sql.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Random queries that mean the same in HiveQL and in DuckDB. Each has one right answer, and gives
 * only scalars. Only a query that ends in {@code ORDER BY} has a right order.
 */
final class QueryGenerator {
  private static final List<String> SCALARS = List.of("k", "g", "n", "d", "w", "r", "ts", "dt");
  private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");

  private final Random random;

  QueryGenerator(Random random) {
    this.random = random;
  }

  String next() {
    return switch (random.nextInt(12)) {
      case 0, 1 -> grouped();
      case 2, 3 -> windowed();
      case 4, 5 -> joined();
      case 6, 7, 8 -> withSubquery();
      case 9 -> combined();
      case 10 -> sorted();
      default -> layered();
    };
  }

  private String grouped() {
    List<String> keys =
        some(
            0,
            3,
            () ->
                pick(
                    "t.k",
                    "t.g",
                    "t.dt",
                    "t.w",
                    "t.r",
                    "t.ts",
                    "t.arr",
                    "t.st",
                    "t.n % 3",
                    "upper(t.g)"));
    String shape = keys.isEmpty() ? "" : pick("%s", "%s", "ROLLUP (%s)", "CUBE (%s)");
    List<String> items =
        new ArrayList<>(keys.stream().filter(key -> !key.matches("t.arr|t.st")).toList());
    items.addAll(some(1, 4, () -> aggregate("t", true)));
    if (shape.contains("(")) {
      items.add("grouping(" + keys.getFirst() + ")");
    }
    return "SELECT %s FROM %s t%s%s%s"
        .formatted(
            list(items),
            anyTable(),
            maybe(() -> " WHERE " + test("t")),
            keys.isEmpty() ? "" : " GROUP BY " + shape.formatted(list(keys)),
            maybe(() -> " HAVING count(t.n) " + pick(COMPARISONS) + " " + random.nextInt(4)));
  }

  private String aggregate(String table, boolean mayBeDistinct) {
    String distinct = mayBeDistinct ? maybe(() -> "DISTINCT ") : "";
    return switch (random.nextInt(6)) {
      case 0 -> "count(*)";
      case 1 -> "count(%s%s.%s)".formatted(distinct, table, pick(pick(SCALARS), "arr", "g"));
      case 2, 3 -> "sum(%s%s.%s)".formatted(distinct, table, pick("k", "n", "d", "w", "r"));
      case 4 -> "avg(%s%s.%s)".formatted(distinct, table, pick("k", "r"));
      default -> "%s(%s.%s)".formatted(pick("min", "max"), table, pick(SCALARS));
    };
  }

  private String windowed() {
    return "SELECT t.id, %s FROM %s t%s"
        .formatted(list(some(1, 3, this::window)), anyTable(), maybe(() -> " WHERE " + test("t")));
  }

  private String window() {
    String partition =
        maybeOften(() ->
            "PARTITION BY " + list(some(1, 2, () -> "t." + pick("k", "k", "g", "dt", "st"))) + " ");
    String tied = partition + "ORDER BY " + list(some(1, 2, () -> order(pick(SCALARS))));
    String total = tied + ", t.id";
    String value = "t." + pick(SCALARS);
    return switch (random.nextInt(9)) {
      case 0 ->
          "%s() OVER (%s)".formatted(pick("rank", "dense_rank", "percent_rank", "cume_dist"), tied);
      case 1 ->
          "%s OVER (%s)"
              .formatted(pick("row_number()", "ntile(" + random.nextInt(1, 9) + ")"), total);
      case 2 ->
          "%s(%s, %d%s) OVER (%s)"
              .formatted(
                  pick("lag", "lead"),
                  value,
                  pick(0, 1, 2, 1100),
                  maybe(() -> ", " + value),
                  total);
      case 3 ->
          "%s(%s%s) OVER (%s %s)"
              .formatted(
                  pick("first_value", "last_value"),
                  value,
                  maybe(() -> " IGNORE NULLS"),
                  total,
                  frame("ROWS"));
      case 4 -> "%s OVER (%s)".formatted(aggregate("t", true), pick(partition, tied));
      case 5, 6 -> "%s OVER (%s %s)".formatted(aggregate("t", false), total, frame("ROWS"));
      case 7 ->
          "count(DISTINCT %s) OVER (%s ROWS BETWEEN 3 PRECEDING AND 1 FOLLOWING)"
              .formatted(value, total);
      default -> byValue(partition, pick("k", "n", "d", "r"), frame("RANGE"));
    };
  }

  /** Hive and DuckDB differ on whether a frame that starts after NULL holds the other NULLs. */
  private String byValue(String partition, String column, String frame) {
    String call =
        "%s OVER (%sORDER BY %s %s)"
            .formatted(aggregate("t", false), partition, order(column), frame);
    return frame.matches(".*FOLLOWING AND.*")
        ? "CASE WHEN t.%s IS NOT NULL THEN %s END".formatted(column, call)
        : call;
  }

  private String frame(String unit) {
    List<String> edges =
        List.of(
            "UNBOUNDED PRECEDING",
            "700 PRECEDING",
            "20 PRECEDING",
            "1 PRECEDING",
            "CURRENT ROW",
            "2 FOLLOWING",
            "90 FOLLOWING",
            "UNBOUNDED FOLLOWING");
    int start = random.nextInt(edges.size() - 1);
    return "%s BETWEEN %s AND %s"
        .formatted(
            unit, edges.get(start), edges.get(random.nextInt(Math.max(1, start), edges.size())));
  }

  private String joined() {
    boolean isBig = random.nextInt(4) == 0;
    List<String> tables =
        new ArrayList<>(isBig ? List.of("big", "few") : List.of(smallTable(), smallTable()));
    Collections.shuffle(tables, random);
    String third = maybe(() -> " %s few c ON %s".formatted(joinKind(), link(pick("a", "b"), "c")));
    String from =
        "%s a %s %s b ON %s%s"
            .formatted(tables.get(0), joinKind(), tables.get(1), link("a", "b"), third);
    if (random.nextInt(8) == 0) {
      return "SELECT a.id, b.id, c.g FROM few a, mid b, few c WHERE a.k = c.k AND %s AND %s"
          .formatted(link("b", "c"), test("a"));
    }
    String where = maybe(() -> " WHERE " + test(pick("a", "b")));
    return random.nextBoolean()
        ? "SELECT a.id, b.id, a.%s, b.%s, b.st.b FROM %s%s"
            .formatted(pick(SCALARS), pick(SCALARS), from, where)
        : "SELECT b.g, %s, %s FROM %s%s GROUP BY b.g"
            .formatted(aggregate("a", true), aggregate("b", true), from, where);
  }

  private String joinKind() {
    return pick("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
  }

  /** A condition on two tables. */
  private String link(String one, String other) {
    String column = pick(pick(SCALARS), "k", "g");
    String first =
        switch (random.nextInt(8)) {
          case 0 -> "%s.%s %s %s.%2$s".formatted(one, column, pick(COMPARISONS), other);
          case 1 -> "(%s.%s IS NOT DISTINCT FROM %s.%2$s)".formatted(one, column, other);
          case 2 -> "%s.%s = %s.%s".formatted(one, pick("k", "n", "d"), other, pick("n", "d", "w"));
          default -> "%s.%s = %s.%2$s".formatted(one, column, other);
        };
    return first
        + maybe(() ->
            " AND "
                + pick(
                    test(one),
                    test(other),
                    "%s.id %s %s.id".formatted(one, pick(COMPARISONS), other)));
  }

  private String withSubquery() {
    String value = subquery("t", "s");
    String table = smallTable();
    return switch (random.nextInt(3)) {
      case 0 -> "SELECT t.id, %s FROM %s t".formatted(value, table);
      case 1 -> "SELECT t.id FROM %s t WHERE %s".formatted(table, value);
      default ->
          "SELECT t.id FROM %s t WHERE %s %s NOT (%s)"
              .formatted(table, test("t"), pick("AND", "OR"), value);
    };
  }

  private String subquery(String outer, String inner) {
    String column = pick(pick(SCALARS), "k", "k");
    String deeper =
        inner.length() == 1 && random.nextInt(8) == 0
            ? " AND " + subquery(pick(inner, outer), inner + "2")
            : "";
    String rows =
        "FROM %s %s WHERE %s%s"
            .formatted(
                smallTable(),
                inner,
                pick(link(inner, outer), link(outer, inner), test(inner)),
                deeper);
    String own = outer + "." + column;
    String theirs = inner + "." + column;
    return switch (random.nextInt(8)) {
      case 0 -> "%sEXISTS (SELECT 1 %s)".formatted(maybe(() -> "NOT "), rows);
      case 1, 2 ->
          "%s %sIN (SELECT %s%s %s)"
              .formatted(own, maybe(() -> "NOT "), maybe(() -> "DISTINCT "), theirs, rows);
      case 3 ->
          "%s %s %s (SELECT %s %s)"
              .formatted(own, pick("<", ">=", "<>", "="), pick("ANY", "ALL"), theirs, rows);
      case 4 ->
          "%s %s (SELECT %s(%s) %s)"
              .formatted(own, pick(COMPARISONS), pick("min", "max"), theirs, rows);
      case 5 ->
          "%s.k %s (SELECT count(%s) %s)"
              .formatted(outer, pick(COMPARISONS), pick("*", theirs, "DISTINCT " + theirs), rows);
      case 6 ->
          "%s = (SELECT %s %s ORDER BY %s.id DESC LIMIT 1)".formatted(own, theirs, rows, inner);
      default ->
          "%s IN (SELECT max(%s) %s GROUP BY %s.g HAVING count(*) > 1)"
              .formatted(own, theirs, rows, inner);
    };
  }

  private String combined() {
    String columns = list(some(1, 3, () -> "t." + pick(SCALARS)));
    Supplier<String> branch =
        () ->
            "SELECT %s FROM %s t%s"
                .formatted(columns, anyTable(), maybe(() -> " WHERE " + test("t")));
    return "%s %s%s %s"
        .formatted(
            branch.get(), pick("UNION", "INTERSECT", "EXCEPT"), maybe(() -> " ALL"), branch.get());
  }

  private String sorted() {
    return "SELECT t.id, t.%s FROM %s t%s ORDER BY %s, t.id%s"
        .formatted(
            pick(SCALARS),
            anyTable(),
            maybe(() -> " WHERE " + test("t")),
            list(some(1, 3, () -> order(pick(pick(SCALARS), "g", "k")))),
            maybe(() -> " LIMIT " + pick(0, 1, 7, 1500) + maybe(() -> " OFFSET 3")));
  }

  /** Filters above what they may and may not pass. */
  private String layered() {
    String inner =
        pick(
            "SELECT k, g, max(id) AS id, sum(n) AS n FROM %s GROUP BY k, g",
            "SELECT k, g, count(*) AS id, min(n) AS n FROM %s GROUP BY ROLLUP (k, g)",
            "SELECT k, g, id, sum(n) OVER (PARTITION BY k) AS n FROM %s",
            "SELECT k, g, id, n FROM %s QUALIFY row_number() OVER (PARTITION BY k, g ORDER BY id DESC) = 1",
            "SELECT k, g, id, n FROM %s ORDER BY id DESC LIMIT 20",
            "SELECT k, g, id, n FROM few UNION ALL SELECT k, min(g), count(*), sum(n) FROM %s GROUP BY k");
    return "WITH c AS (%s) SELECT a.k, a.g, a.n, b.id FROM c a %s (%s) b ON a.k = b.k AND a.id >= b.id WHERE %s"
        .formatted(
            inner.formatted(smallTable()),
            joinKind(),
            pick("SELECT * FROM c", inner.formatted("few")),
            pick("a.k > 1", "a.g < 'b'", "b.k = 1", "a.n > 9", "b.g IS NULL"));
  }

  private String test(String table) {
    return pick(
            "%s.k " + pick(COMPARISONS) + " " + random.nextInt(4),
            "%s.g " + pick(COMPARISONS) + " 'ab'",
            "%s.n IS NULL",
            "%s.id %% 3 = 0",
            "(%s.r > 0 OR %1$s.d < 0)",
            "%s.k IN (1, 2, 5)",
            "%s.st.a = 1")
        .formatted(table);
  }

  private String order(String column) {
    return "t." + column + pick(" ASC", " DESC") + pick(" NULLS FIRST", " NULLS LAST");
  }

  private String anyTable() {
    return pick("big", smallTable());
  }

  private String smallTable() {
    return pick("mid", "mid", "mid", "few", "few", "nothing");
  }

  private List<String> some(int least, int most, Supplier<String> one) {
    return Stream.generate(one).limit(random.nextInt(least, most + 1)).distinct().toList();
  }

  private String maybe(Supplier<String> text) {
    return random.nextInt(3) == 0 ? text.get() : "";
  }

  private String maybeOften(Supplier<String> text) {
    return random.nextInt(4) > 0 ? text.get() : "";
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String list(List<String> items) {
    return String.join(", ", items);
  }
}

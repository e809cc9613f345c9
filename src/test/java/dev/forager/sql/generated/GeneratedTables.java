package dev.forager.sql.generated;

import com.google.common.collect.ImmutableMap;
import dev.forager.cli.Site;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Random tables with NULLs, ties, a hot key and nested values, as text that both engines read. */
final class GeneratedTables {
  /** The rows of each table. Those of {@code big} fill several pages under one key. */
  static final Map<String, Integer> SIZES =
      ImmutableMap.of("big", 2600, "mid", 160, "few", 9, "nothing", 0);

  private static final String COLUMNS =
      "id int, k int, g string, n bigint, d decimal(10,2), w decimal(25,3), r double, ts timestamp, dt date";

  private GeneratedTables() {}

  /**
   * Writes the files, loads them into DuckDB, and gives the statements that declare them to
   * Forager.
   */
  static String create(Site site, Statement duckdb, Random random) throws SQLException {
    StringBuilder script = new StringBuilder();
    for (Map.Entry<String, Integer> table : SIZES.entrySet()) {
      String name = table.getKey();
      duckdb.execute(
          "CREATE TABLE %s (%s, arr int[], st struct(a int, b string))".formatted(name, COLUMNS));
      List<List<@Nullable String>> rows =
          IntStream.range(0, table.getValue()).mapToObj(id -> row(id, random)).toList();
      site.file(
          name + "/a", rows.stream().map(GeneratedTables::line).collect(Collectors.joining()));
      if (!rows.isEmpty()) {
        duckdb.execute(
            "INSERT INTO "
                + name
                + " VALUES "
                + rows.stream().map(GeneratedTables::values).collect(Collectors.joining(", ")));
      }
      script.append(
          """
          CREATE TEMPORARY EXTERNAL TABLE %s (%s, arr array<int>, st struct<a:int,b:string>)
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' LOCATION '@/%1$s';
          """
              .formatted(name, COLUMNS));
    }
    return script.toString();
  }

  private static List<@Nullable String> row(int id, Random random) {
    List<@Nullable String> cells = new ArrayList<>(List.of(Integer.toString(id)));
    Stream.of(
            random.nextInt(5) < 3 ? 1 : random.nextInt(-3, 12),
            List.of("a", "ab", "abc", "b", "B", "茶", "", "a long text that many rows share")
                .get(random.nextInt(8)),
            random.nextInt(-40, 300) * (random.nextInt(9) == 0 ? 70_000_000L : 1),
            BigDecimal.valueOf(random.nextInt(-300, 300) * 25L, 2),
            BigDecimal.valueOf(random.nextInt(-4, 4) * 125L, 3)
                .add(BigDecimal.valueOf(random.nextInt(-1, 2), -20))
                .toPlainString(),
            random.nextInt(-20, 20) / 4.0,
            "2024-02-%02d 10:00:%02d".formatted(random.nextInt(27, 30), random.nextInt(8)),
            LocalDate.of(1969, 12, 25).plusDays(random.nextInt(14)),
            random
                .ints(random.nextInt(1, 3), 0, 3)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(",")),
            random.nextInt(3) + "," + (char) random.nextInt('x', 'z'))
        .forEach(value -> cells.add(random.nextInt(8) == 0 ? null : value.toString()));
    return cells;
  }

  private static String line(List<@Nullable String> cells) {
    return cells.stream()
        .map(cell -> Objects.toString(cell, "\\N"))
        .collect(Collectors.joining("|", "", "\n"));
  }

  private static String values(List<@Nullable String> cells) {
    List<String> literals = new ArrayList<>();
    for (String cell : cells) {
      int fromEnd = cells.size() - literals.size();
      if (cell == null) {
        literals.add("NULL");
      } else if (fromEnd == 1) {
        literals.add("{a: " + cell.replace(",", ", b: '") + "'}");
      } else {
        literals.add(fromEnd == 2 ? "[" + cell + "]" : "'" + cell + "'");
      }
    }
    return "(" + String.join(", ", literals) + ")";
  }
}

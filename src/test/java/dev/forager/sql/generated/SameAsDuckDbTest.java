package dev.forager.sql.generated;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.forager.cli.Site;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Sends generated queries through Forager and through DuckDB. {@code -Dqueries.seed} and {@code
 * -Dqueries.count} try others.
 */
class SameAsDuckDbTest {
  private static final long SEED = Long.getLong("queries.seed", 1);
  private static final int COUNT = Integer.getInteger("queries.count", 150);
  private static final String END = "end of rows";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        // Every operator spills, and every join is shuffled.
        "SET forager.task.max.bytes=3000;",
        // Lookups are sent whole, and then prove too large.
        "SET forager.task.max.bytes=3000; SET forager.lookup.max.bytes=1000000;"
      })
  void givesTheSameRows(String settings, @TempDir Path folder) throws SQLException {
    Random random = new Random(SEED + settings.length());
    Site site = new Site(folder);
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duckdb = connection.createStatement()) {
      duckdb.execute("SET autoinstall_known_extensions = false; SET threads = 1");
      String tables = GeneratedTables.create(site, duckdb, random);
      List<String> queries =
          Stream.generate(new QueryGenerator(random)::next).limit(COUNT).toList();
      String script =
          queries.stream()
              .map(query -> query + ";\nSELECT '" + END + "';\n")
              .collect(Collectors.joining());
      List<String> answers =
          Splitter.on(END + "\n").splitToList(site.run(settings + tables + script).out());

      SoftAssertions all = new SoftAssertions();
      for (int i = 0; i < queries.size(); i++) {
        String query = queries.get(i);
        List<String> ours =
            answers
                .get(i)
                .lines()
                .map(line -> normal(Splitter.on('\t').splitToStream(line)))
                .toList();
        all.assertThat(difference(inOrder(ours, query), inOrder(rows(duckdb, query), query)))
            .as(query)
            .isEmpty();
      }
      all.assertAll();
    }
  }

  private static List<String> rows(Statement duckdb, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = duckdb.executeQuery(query)) {
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          cells.add(Objects.toString(result.getString(column), "NULL"));
        }
        rows.add(normal(cells.stream()));
      }
    }
    return rows;
  }

  /** The engines spell numbers and times in different ways. */
  private static String normal(Stream<String> cells) {
    return cells
        .map(cell ->
            cell.matches("-?\\d[\\d.]*([eE][-+]?\\d+)?")
                ? number(cell)
                : cell.replaceFirst("\\.0$", ""))
        .collect(Collectors.joining("|"));
  }

  private static String number(String text) {
    return new BigDecimal(text)
        .setScale(9, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static List<String> inOrder(List<String> rows, String query) {
    return query.matches(".* ORDER BY [^)]*") ? rows : rows.stream().sorted().toList();
  }

  private static Optional<String> difference(List<String> ours, List<String> theirs) {
    return IntStream.range(0, Math.max(ours.size(), theirs.size()))
        .filter(i -> i >= ours.size() || i >= theirs.size() || !ours.get(i).equals(theirs.get(i)))
        .mapToObj(i ->
            "%d rows, not %d. Row %d is %s, not %s"
                .formatted(
                    ours.size(),
                    theirs.size(),
                    i,
                    Iterables.get(ours, i, "missing"),
                    Iterables.get(theirs, i, "missing")))
        .findFirst();
  }
}

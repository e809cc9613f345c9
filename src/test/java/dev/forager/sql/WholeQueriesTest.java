package dev.forager.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code queries.hql}, which says how Hive's rows for it were recorded. */
class WholeQueriesTest {
  @TestFactory
  Stream<DynamicTest> givesHivesRows(@TempDir Path folder) throws IOException {
    Map<String, List<String>> hive = byCase(resource("queries.tsv"));
    Map<String, List<String>> ours = byCase(new Site(folder).run(resource("queries.hql")).out());

    assertThat(ours.keySet()).isNotEmpty().isEqualTo(hive.keySet());
    return hive.keySet().stream()
        .map(name ->
            DynamicTest.dynamicTest(
                name,
                () ->
                    assertThat(ours.get(name))
                        .as(name)
                        .containsExactlyInAnyOrderElementsOf(hive.get(name))));
  }

  private static Map<String, List<String>> byCase(String output) {
    Map<String, List<String>> cases = new LinkedHashMap<>();
    List<String> rows = new ArrayList<>();
    for (String line : output.lines().toList()) {
      if (line.startsWith("# ")) {
        rows = new ArrayList<>();
        cases.put(line.substring(2), rows);
      } else {
        rows.add(line);
      }
    }
    return cases;
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(WholeQueriesTest.class, name), UTF_8);
  }
}

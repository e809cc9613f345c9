package dev.forager.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialogueTest {
  private final Dialogue dialogue =
      new Dialogue(new ScriptArguments(Map.of("given", "it's"), Map.of(), Map.of()));
  private final List<String> queries = new ArrayList<>();

  private boolean take(String text) {
    return dialogue.take(
        text,
        statement -> {
          if (statement instanceof Statement.Parsed parsed) {
            queries.add(parsed.text());
          }
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-- it's", "SELECT 1; -- a", "SELECT ';\n';", "SET a=/*;", "USE a; Quit"})
  void isComplete(String text) {
    assertThat(Dialogue.isComplete(text)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"SELECT 1", "USE a; next", "SELECT ';", "SELECT 1 -- ;", "/* ;", "SET a=\\;"})
  void goesOn(String text) {
    assertThat(Dialogue.isComplete(text)).isFalse();
  }

  @Test
  void variablesLastAndMeanWhatTheyDoInAScript() {
    take("SET hivevar:digits=\\\\d+;");
    take("SET hivevar:copy=${given}; SET n=1;");
    take("SET n=${n}0;");
    take("SELECT '${digits}', '${copy}', ${hiveconf:n};");

    assertThat(queries).containsExactly("SELECT '\\\\d+', 'it\\'s', 10");
  }

  @Test
  void aSourcedFileSharesTheVariablesAndBringsItsDefaults(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("a.hql"), "-- @default n 3\nSET hivevar:m=${n}${given};");
    assertThatThrownBy(() -> take("SELECT ${n};")).hasMessageContaining("no value");

    take("source " + file + ";");
    take("SELECT '${m}';");

    assertThat(queries).containsExactly("SELECT '3it\\'s'");
  }

  @Test
  void aFaultHasItsPlaceInWhatWasTypedAndStopsTheRest() {
    take("SET a=1;\nSET b=2;");

    assertThatThrownBy(() -> take("SELECT 1;\n  SELECT ${nothing}; SET a=3;"))
        .isInstanceOfSatisfying(
            UsageException.class, e -> assertThat(e.position()).isEqualTo(new Position(2, 10)));
    assertThat(take("SELECT ${a}; exit; SELECT 4;")).isFalse();
    assertThat(queries).containsExactly("SELECT 1", "SELECT 1");
  }
}

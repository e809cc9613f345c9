package dev.forager.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrayCharactersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT n FROM t WHERE day = ‘2024-03-01’   | 29 | U+2018 | ASCII '
          SELECT “a” FROM t                          | 8  | U+201C | ASCII "
          SELECT 'a’ FROM t                          | 10 | U+2019 | ASCII '
          SELECT ‘a' FROM t                          | 8  | U+2018 | ASCII '
          SELECT a，b FROM t                          | 9  | U+FF0C | ASCII ,
          SELECT f（a） FROM t                         | 9  | U+FF08 | ASCII (
          SELECT 1；                                  | 9  | U+FF1B | ASCII ;
          SELECT 5 –1                                | 10 | U+2013 | ASCII -
          SELECT a AS a名 FROM t                      | 14 | U+540D | backticks
          SELECT a # b FROM t                        | 10 | U+0023 | delete it
          SET a＝1                                    | 6  | U+FF1D | ASCII =
          SET a=1；                                   | 8  | U+FF1B | ASCII ;
          SET forager.comment.prefix=‘#’             | 28 | U+2018 | ASCII '
          ADD JAR “a.jar”                            | 9  | U+201C | ASCII "
          """)
  void namesTheCharacterItsPlaceAndItsTwin(String text, int column, String code, String remedy) {
    assertThatThrownBy(() -> Script.of("USE d;\n" + text).statements(ScriptArguments.NONE))
        .isInstanceOfSatisfying(
            UsageException.class, e -> assertThat(e.position()).isEqualTo(new Position(2, column)))
        .hasMessageContainingAll(code, remedy);
  }

  @Test
  void takesThemAsData() {
    String script =
        """
        -- 注释，‘x’
        SET textinputformat.record.delimiter=；;
        SET hivevar:title=你好，“世界”;
        SELECT　'‘a’，${title}', "；" AS `名（称）` /* ， */ FROM t\
        """;

    assertThat(Script.of(script).statements(ScriptArguments.NONE)).hasSize(3);
  }
}

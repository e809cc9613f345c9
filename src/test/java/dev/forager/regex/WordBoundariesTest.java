package dev.forager.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordBoundariesTest {
  @ParameterizedTest
  @ValueSource(strings = {"a\\\\b", "\\Q\\b\\E", "\\Qa\\b", "\\b{g}", "\\c\\b", "$1\\$"})
  void whatOnlyLooksLikeABoundaryStays(String regex) {
    assertThat(WordBoundaries.inAnyScript(regex)).isEqualTo(regex);
  }

  /** The places are those that JDK 17 finds. */
  @ParameterizedTest
  @CsvSource({
    "⚠\uFE0FERROR!, ⚠\uFE0F|ERROR|!",
    "e\u0301a e\u0301., |e\u0301a| |e\u0301|.",
    "_\u0301a‿b, |_|\u0301|a|‿|b|",
    "𠀀a 𠀀😀, |𠀀a| |𠀀|😀"
  })
  void marksAndRareLettersCountAsInHive(String text, String marked) {
    assertThat(text.replaceAll(WordBoundaries.inAnyScript("\\b"), "|")).isEqualTo(marked);
  }

  /** A varchar goes to Hive's own function. */
  @ParameterizedTest
  @ValueSource(strings = {"string", "varchar(20)"})
  void aFunctionTakesALetterOfAnyScriptForPartOfAWord(String type, @TempDir Path folder) {
    String query =
        """
        SELECT s RLIKE 'caf\\\\b', regexp_extract(s, '\\\\b(\\\\w+)\\\\b', 1), regexp_replace(s, '\\\\B', '.'),
          size(split(s, '\\\\bab')), size(str_to_map(s, '\\\\bab', '='))
        FROM (SELECT CAST(s AS %s) AS s FROM (SELECT explode(array('café 中ab x')) AS s) a) b
        """
            .formatted(type);

    assertThat(new Site(folder).run(query).rows())
        .containsExactly("false\tx\tc.a.f.é 中.a.b x\t1\t1");
  }

  @Test
  void soDoesATableAlsoWhereHivesSerDeReadsIt(@TempDir Path folder) throws IOException {
    Site site = new Site(folder);
    site.file("in/a", "café\ncaf!\n");

    Site.Result result =
        site.run(
            """
            CREATE EXTERNAL TABLE t (word string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
            WITH SERDEPROPERTIES ('input.regex'='(caf)\\\\b.') LOCATION '@/in';
            SET forager.bad.lines=null;
            SELECT * FROM t\
            """);

    assertThat(result.rows()).containsExactly("NULL", "caf");
  }
}

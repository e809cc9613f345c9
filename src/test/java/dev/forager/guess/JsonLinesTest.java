package dev.forager.guess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          1 => 2.0 => double
          "007" => "1" => string
          1 => "x" => string
          null => true => boolean
          [] => [[1]] => array<array<bigint>>
          {"a":1} => [1] => string
          [{"b":"x"}] => [{"End":1},null] => array<struct<b:string,end:bigint>>
          {"17":1.5} => {} => map<string,double>
          {} => {} => map<string,string>
          "2024-05-01T10:00:00.5+02:00" => "" => timestamp
          1e999999999 => 123456789012345678901234567890 => string
          """)
  void typesAreMergedOverTheSample(String one, String other, String type) {
    Guessed guessed = Guessed.of(folder, "{\"v\":" + one + "}\n\n{\"V\":" + other + "}\n{}\n");
    assertThat(guessed.schema()).isEqualTo("v " + type);
    assertThat(guessed.script).contains("All of its 3 lines");
  }

  @Test
  void keysThatAreNoNamesAreMapped() {
    String line =
        "{\"@timestamp\":1,\"a-b\":2,\"a_b\":3,\"n\":{\"a-b\":4,\"a_b\":5},\"`;'${x}\\n\":6,\"\":7}";
    assertThat(Guessed.of(folder, line).row(line))
        .containsOnly(
            entry("timestamp", "1"),
            entry("a_b_2", "2"),
            entry("a_b", "3"),
            entry("n", "{\"a_b_2\":4,\"a_b\":5}"),
            entry("x", "6"),
            entry("key", "7"));
  }

  @Test
  void deepValuesBecomeText() {
    Guessed guessed = Guessed.of(folder, "{\"a\":".repeat(40) + "1" + "}".repeat(40));
    assertThat(guessed.schema()).endsWith("a:string" + ">".repeat(12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\n  \"a\": 1,\n  \"b\": 2\n}\n", "[{\"a\":1},{\"a\":2}]", "[\n{}\n]"})
  void otherJsonGetsARemedy(String content) {
    assertThatThrownBy(() -> Guessed.of(folder, content)).hasMessageContaining("jq -c");
  }

  @Test
  void keysThatAreDataKeepTheirCaseBesideAMappedKey() {
    String line = "{\"@t\":1,\"byId\":{\"1aB\":1,\"1Ab\":2}}";

    assertThat(Guessed.of(folder, line + "\n").row(line))
        .containsEntry("byid", "{\"1aB\":1,\"1Ab\":2}");
  }
}

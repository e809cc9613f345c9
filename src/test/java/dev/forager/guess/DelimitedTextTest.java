package dev.forager.guess;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTextTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",",
        ", ",
        ";",
        "\t",
        "|",
        " | ",
        "||",
        "::",
        "$@_@$",
        "\1",
        "\1\2",
        "^",
        "~|~",
        "<SEP>",
        "，",
        "@@",
        "###",
        "|,|",
        "^,",
        "${}",
        "-*-*-*-*-*-*-*-*-*-*-*-"
      })
  void delimitersOfAnyLength(String delimiter) {
    Random random = new Random(1);
    String[] words = {"red fox", "a: b", "http://a.test/x", "é (1915)", "one", "x@y.test"};
    String content =
        Stream.generate(() ->
                String.join(
                    delimiter,
                    "0" + random.nextInt(100),
                    words[random.nextInt(words.length)],
                    "2024-05-01 10:00:0" + random.nextInt(10),
                    "-" + random.nextInt(9) + ".5"))
            .limit(50)
            .collect(Collectors.joining("\n"));
    Guessed guessed = Guessed.of(folder, content);
    Map<String, String> properties = guessed.properties();
    assertThat(properties.getOrDefault("field.delim", properties.get("separatorChar")))
        .isEqualTo(delimiter);
    assertThat(guessed.schema()).isEqualTo("c1 string, c2 string, c3 timestamp, c4 double");
    assertThat(guessed.script).contains("All of its 50 lines");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          Order ID,unitPrice,Order ID,/1,2.5,a,b/2,3,c,d => order_id bigint, unit_price double, order_id_2 string, c4 string => 1
          \uFEFFname,city/ann,oslo/bo,rome => name string, city string => 1
          ann,oslo/bo,rome => c1 string, c2 string => 0
          1,N A,3/2,5,4/3,6,5 => c1 bigint, c2 string, c3 bigint => 0
          Sales report//Made in May/item;price;n/a;1,5;1/b;2,5;2 => item string, price string, n bigint => 4
          Report,,/,,/a,b,c/x,1,2/y,3,4 => a string, b bigint, c bigint => 3
          country,2019,total/x,1,2/y,3,4 => country string, c_2019 bigint, total bigint => 1
          id,note/1,"a, ""b""/c"/2,"d,e,f"/3,g => id bigint, note string => 1
          "id"|"note"/"1"|"a|b"/"2"|"c" => id bigint, note string => 1
          编号,金额/1,2/3,4 => 编号 bigint, 金额 bigint => 1
          "a" 1 "x (y; z)"/"b" 2 "x (v; w)"/"c" 3 "u; v" => c1 string, c2 bigint, c3 string => 0
          1,12" pizza/2,salad/3,9" pie => c1 bigint, c2 string => 0
          a 1 x/b 2 y/c 3 z => c1 string, c2 bigint, c3 string => 0
          """)
  void headersAndTitles(String lines, String schema, String skipped) {
    Guessed guessed = Guessed.of(folder, lines.replace("/", "\r\n"));
    assertThat(guessed.schema()).isEqualTo(schema);
    assertThat(guessed.properties().getOrDefault("skip.header.line.count", "0")).isEqualTo(skipped);
    assertThat(guessed.script).contains("All of its");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          1|-|null|-7 => bigint
          1|007 => string
          +4712345678|+4787654321 => string
          1|12345678901234567890 => string
          1|2.50|1e-7|0.30000000000000004 => double
          12e3|4e5 => string
          0.1234567890123456789012|1 => decimal(38,22)
          TRUE|false => boolean
          2024-05-01|2024/5/2 => date
          2024-05-01|2024-02-30 => string
          2024-05-01T10:00:00Z|2024-05-01 => timestamp
          13/05/2024|01/06/2024 => timestamp
          5/13/2024 1:00 PM|6/1/2024 11:00 AM => timestamp
          01/05/2024|02/05/2024 => string
          13/05/2024|05/13/2024 => string
          13/05/24|14/05/24 => string
          1-May-2024|2-Jun-2024 10:00 => timestamp
          """)
  void aTypeHoldsEveryValueWithoutLoss(String values, String type) {
    String content = "id\tv\n1\t" + values.replace("|", "\n1\t");
    Guessed guessed = Guessed.of(folder, content);
    assertThat(guessed.schema()).isEqualTo("id bigint, v " + type);
    assertThat(guessed.script).contains("All of its");
  }

  @Test
  void theOrderOfADateIsProvenOrLeftOpen() {
    Guessed guessed =
        Guessed.of(folder, "a,b,c\n13/05/2024,05/13/2024,01.02.2024\n01/06/2024,06/01/2024,\n");
    assertThat(guessed.schema()).isEqualTo("a timestamp, b string, c string");
    assertThat(guessed.row("01/06/2024,,")).containsEntry("a", "2024-06-01 00:00:00");
    assertThat(guessed.script).contains("-- c: day or month first?");
  }

  @Test
  void aBadFirstLineIsRejectedRatherThanSkipped() {
    assertThat(Guessed.of(folder, "1,a\n2,b,3\n3,c,4\n4,d,5\n").script)
        .contains("1 would be rejected")
        .doesNotContain("'skip.header.line.count' =");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          id;n/1;1.200/2;950/3;-12.000      => id bigint, n string
          id;n;p/1;1.200;2.5/2;3.400;0.75   => id bigint, n string, p double
          id|n/1|1.200/2|3.400              => id bigint, n string
          id,n,p/1,1.200,"2,5"/2,3.400,"7,25" => id bigint, n string, p string
          id;n/1;1.200/2;0.950              => id bigint, n double
          id;n/1;1.200/2;3.25               => id bigint, n double
          id|n|p/1|1.200|2.5/2|3.400|0.75   => id bigint, n double, p double
          id,n/1,1.200/2,3.400              => id bigint, n double
          """)
  void aDotThatMayMarkThousandsIsNotReadAsADecimalPoint(String lines, String schema) {
    Guessed guessed = Guessed.of(folder, lines.replace('/', '\n') + "\n");

    assertThat(guessed.schema()).isEqualTo(schema);
    assertThat(guessed.script.contains("is 1.200 a fraction?"))
        .isEqualTo(schema.contains("n string"));
  }
}

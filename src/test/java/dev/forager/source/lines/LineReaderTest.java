package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.format.csv.CsvSyntax;
import dev.forager.format.registry.TextLayout;
import dev.forager.source.file.Checksum;
import dev.forager.source.file.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same records for every split point and buffer size, against a plain split of the text. */
class LineReaderTest {
  private static final Configuration CONFIGURATION = new Configuration(false);
  private static final CsvSyntax CSV = new CsvSyntax(",", '"', '\\');

  @TempDir Path folder;

  private record Line(long offset, String text) {}

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK", "GB18030", "UTF-16LE", "UTF-16BE", "UTF-32LE", "IBM037"})
  void lineEnds(String charset) throws IOException {
    // U+0A0D and U+0D0A hold the bytes of CR and LF in UTF-16.
    String[] pieces = {"\n", "\r", "\r\n", "a", "bcdefghijk", "亅", "\u0a0d", "\u0d0a", "😀", "\0"};
    checkRandomTexts(Charset.forName(charset), "", pieces);
  }

  @ParameterizedTest
  @ValueSource(strings = {"<#>", "$@_@$", "aa", "aba", "\n\n", "|", "@@", "。"})
  void recordDelimiters(String delimiter) throws IOException {
    // In GBK, 亅 ends in the byte of | and 丂 in that of @.
    String[] pieces = {
      delimiter, delimiter.substring(1), delimiter.substring(0, 1), "亅", "丂", "😀", "x", "\n"
    };
    for (String charset : List.of("UTF-8", "GBK", "GB18030", "UTF-16LE")) {
      checkRandomTexts(Charset.forName(charset), delimiter, pieces);
    }
  }

  @Test
  void aDelimiterThatStartsInsideAFalseStart() throws IOException {
    assertThat(everyWay("p<#<#>q".getBytes(UTF_8), layout(UTF_8, "<#>", null)))
        .containsExactly(new Line(0, "p<#"), new Line(6, "q"));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, UTF-8", "UTF-16, UTF-16LE", "UTF-16, UTF-16BE", "UTF-32, UTF-32LE"})
  void aByteOrderMarkIsDroppedAndSettlesTheOrder(String declared, String actual)
      throws IOException {
    byte[] bytes = "\ufeffa,中\r\nb\r\n".getBytes(Charset.forName(actual));
    assertThat(everyWay(bytes, TextLayout.plain(Charset.forName(declared))))
        .extracting(Line::text)
        .containsExactly("a,中", "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK", "UTF-16LE"})
  void quotedFieldsKeepTheirLineBreaks(String charset) throws IOException {
    // In GBK, 衆 ends in the byte of the backslash.
    String[] fields = {
      "a",
      "",
      "\"\"",
      "\"x\ny\"",
      "\"\r\n\"",
      "\"\n\"\"q\"\",\n\"",
      "\"衆\"",
      "\"a\\\"\n\"",
      "\",\n,\"",
      "5\""
    };
    Random random = new Random(3);
    for (int round = 0; round < 12; round++) {
      List<String> records = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        records.add(pick(random, fields) + "," + pick(random, fields));
      }
      byte[] bytes =
          (String.join("\r\n", records) + "\n".repeat(round % 2))
              .getBytes(Charset.forName(charset));
      assertThat(everyWay(bytes, layout(Charset.forName(charset), "", CSV)))
          .extracting(Line::text)
          .isEqualTo(records);
    }
  }

  @Test
  void aQuoteThatNeverClosesProperlySwallowsNothing() throws IOException {
    List<String> lines = List.of("1,\"cut", "2,plain", "3,\"whole\"", "4,\"cut again", "5,plain");
    assertThat(everyWay(String.join("\n", lines).getBytes(UTF_8), layout(UTF_8, "", CSV)))
        .extracting(Line::text)
        .isEqualTo(lines);
  }

  @Test
  void anyTangleOfQuotesIsReadAlikeHoweverItIsCut() throws IOException {
    String[] pieces = {"\"", "\"", ",", "\n", "\n", "\r", "a", "\\", " "};
    Random random = new Random(4);
    for (int round = 0; round < 60; round++) {
      String text = text(random, pieces, 25);
      List<Line> lines = everyWay(text.getBytes(UTF_8), layout(UTF_8, "", CSV));
      assertThat(lines.stream().map(Line::text).collect(Collectors.joining()))
          .isEqualToIgnoringWhitespace(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r", "$@_@$"})
  void aLongLineIsPassedOverInABoundedBuffer(String end) throws IOException {
    Encoding utf8 = new Encoding(UTF_8, new byte[0]);
    for (int length = 500; length < 1600; length++) {
      String text = "a" + end + "x".repeat(length) + end + "b" + end + "y".repeat(length);
      LineReader reader = new LineReader(16, 512);
      LineEnds ends = end.length() > 2 ? new RecordDelimiter(utf8, end) : new Newlines(utf8);
      reader.begin(new ByteArrayInputStream(text.getBytes(UTF_8)), 0, ends, true, null);
      List<String> seen = new ArrayList<>();
      while (reader.fill()) {
        while (reader.next()) {
          assertThat(reader.bytes().length).isLessThan(600);
          seen.add(
              reader.offset() + (reader.isTooLong() ? "!" : ":") + (reader.end() - reader.start()));
        }
      }
      String size = length > 512 ? "!2" : ":" + length;
      assertThat(seen)
          .containsExactly(
              "0:1", text.indexOf('x') + size, text.indexOf('b') + ":1", text.indexOf('y') + size);
    }
  }

  @Test
  void checksumsOfPartsJoinIntoThatOfTheWhole() {
    byte[] bytes = new byte[3000];
    new Random(5).nextBytes(bytes);
    for (int cut = 0; cut <= bytes.length; cut += 25) {
      byte[] rest = Arrays.copyOfRange(bytes, cut, bytes.length);
      assertThat(
              Checksum.join(Checksum.of(bytes, cut), Checksum.of(rest, rest.length), rest.length))
          .isEqualTo(Checksum.of(bytes, bytes.length));
    }
  }

  private void checkRandomTexts(Charset charset, String delimiter, String[] pieces)
      throws IOException {
    String[] held =
        Stream.of(pieces).filter(charset.newEncoder()::canEncode).toArray(String[]::new);
    Pattern ends = Pattern.compile(delimiter.isEmpty() ? "\r\n|\r|\n" : Pattern.quote(delimiter));
    Random random = new Random(2);
    for (int round = 0; round < 15; round++) {
      String text = text(random, held, 14);
      List<Line> expected = new ArrayList<>();
      var matcher = ends.matcher(text);
      for (int start = 0; start < text.length(); ) {
        boolean found = matcher.find();
        int offset = text.substring(0, start).getBytes(charset).length;
        expected.add(
            new Line(offset, text.substring(start, found ? matcher.start() : text.length())));
        start = found ? matcher.end() : text.length();
      }
      assertThat(everyWay(text.getBytes(charset), layout(charset, delimiter, null)))
          .isEqualTo(expected);
    }
  }

  /** The file's lines, after checking that no buffer size and no size of range changes them. */
  private List<Line> everyWay(byte[] bytes, TextLayout layout) throws IOException {
    Path path = Files.write(folder.resolve("a"), bytes);
    TextFiles files = new TextFiles(layout, CONFIGURATION);
    try (TextFile file = files.open(new InputFile("file:" + path, bytes.length, 0))) {
      List<Line> whole = read(file, 4096, 0, TextFile.END);
      for (int size = 1; size <= bytes.length; size++) {
        assertThat(read(file, size, 0, TextFile.END)).as("buffer of %d", size).isEqualTo(whole);
        List<Line> joined = new ArrayList<>();
        for (int from = 0; files.canSplit() && from < bytes.length; from += size) {
          long start = from == 0 ? 0 : file.cutPoint(from, from + size);
          if (start != TextFile.END) {
            joined.addAll(read(file, 7, start, file.cutPoint(from + size, TextFile.END)));
          }
        }
        assertThat(joined).as("ranges of %d", size).isEqualTo(files.canSplit() ? whole : List.of());
      }
      return whole;
    }
  }

  private static List<Line> read(TextFile file, int bufferBytes, long start, long end)
      throws IOException {
    LineReader reader = new LineReader(bufferBytes, LineReader.LONGEST_LINE);
    file.read(reader, start, end);
    List<Line> lines = new ArrayList<>();
    while (reader.fill()) {
      while (reader.next()) {
        lines.add(new Line(reader.offset(), FileLines.decode(reader, file.transcoder())));
      }
    }
    return lines;
  }

  private static TextLayout layout(Charset charset, String delimiter, CsvSyntax quoting) {
    return new TextLayout(charset, delimiter, quoting, "", 0, 0, false);
  }

  private static String text(Random random, String[] pieces, int count) {
    return Stream.generate(() -> pick(random, pieces)).limit(count).collect(Collectors.joining());
  }

  private static String pick(Random random, String[] choices) {
    return choices[random.nextInt(choices.length)];
  }
}

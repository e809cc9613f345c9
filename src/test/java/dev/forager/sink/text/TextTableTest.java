package dev.forager.sink.text;

import static dev.forager.sink.TestLoad.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.forager.error.UsageException;
import dev.forager.plan.StagedFile;
import dev.forager.sink.ReadBack;
import dev.forager.sink.TestLoad;
import dev.forager.sink.TestLoad.Format;
import dev.forager.sink.WriteResult;
import dev.forager.sink.file.OutputCodecs;
import dev.forager.sink.file.RowEncoder;
import dev.forager.vector.RowSelection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextTableTest {
  @TempDir Path folder;

  static Stream<List<String>> safeSyntaxes() {
    return Stream.of(
        List.of(),
        List.of("serialization.format", "124", "serialization.null.format", "nil"),
        List.of("field.delim", "\t", "collection.delim", "%", "escape.delim", "\\"),
        List.of("field.delim", "$@_@$"));
  }

  @ParameterizedTest
  @MethodSource("safeSyntaxes")
  void everyTypeGivesTheBytesOfHivesSerDe(List<String> properties) throws Exception {
    // MultiDelimitSerDe writes a binary raw, and then misreads one that looks like Base64.
    String binary = properties.contains("$@_@$") ? "string" : "binary";
    TestLoad load = delimited(TestLoad.EVERY_TYPE.replace("binary", binary), properties);
    RowEncoder ours = Encoders.of(load.target(), load.configuration());
    RowEncoder hives = hives(load);
    List<List<Object>> rows = new ArrayList<>(load.randomRows(1, 2000));
    rows.removeIf(row -> row.contains(List.of("")) || row.toString().contains("[null]"));
    for (VectorizedRowBatch batch : load.batches(rows)) {
      for (int row = 0; row < batch.size; row++) {
        assertThat(ours.encode(RowSelection.of(batch), row))
            .isEqualTo(hives.encode(RowSelection.of(batch), row));
      }
    }
  }

  static Stream<List<String>> riskySyntaxes() {
    return Stream.of(
        List.of("field.delim", ",", "collection.delim", "|", "mapkey.delim", ":"),
        List.of("field.delim", ",", "collection.delim", "|", "escape.delim", "\\"),
        List.of("field.delim", "|:|"),
        List.of("field.delim", "||", "escape.delim", "\\"));
  }

  @ParameterizedTest
  @MethodSource("riskySyntaxes")
  void eachRowEitherReadsBackInHiveOrIsRefused(List<String> properties) throws Exception {
    TestLoad load = delimited("n int, a string, b array<string>, c map<string,string>", properties);
    Random random = new Random(2);
    String pieces = "abcdefghijklmnopqr,||::\\\n\r";
    Supplier<String> text =
        () -> "" + pieces.charAt(random.nextInt(26)) + pieces.charAt(random.nextInt(26));
    List<List<Object>> rows = new ArrayList<>();
    for (int n = 0; n < 2000; n++) {
      rows.add(row(n, text.get(), List.of(text.get(), "z"), Map.of(text.get(), text.get())));
    }

    WriteResult written = load.write(rows);

    List<List<String>> kept = new ArrayList<>(load.printed(rows));
    for (int i = load.rejects.size() - 1; i >= 0; i--) {
      String line = load.rejects.get(i).get(3);
      assertThat(String.join("\t", kept.remove(Integer.parseInt(line.split("\t", -1)[0]))))
          .isEqualTo(line);
    }
    assertThat(ReadBack.hive(load, written.files())).isEqualTo(kept).hasSizeGreaterThan(100);
    assertThat(written.rows() + written.unwritable()).isEqualTo(2000);
    if (properties.contains(",") && properties.contains("escape.delim")) {
      assertThat(written.unwritable()).isZero();
    }
  }

  @Test
  void binaryBehindALongDelimiterReadsBackInHive() throws Exception {
    TestLoad load = delimited("a binary, b int", List.of("field.delim", "$@_@$"));
    WriteResult written = load.write(List.of(row("abcd".getBytes(UTF_8), 1)));
    assertThat(ReadBack.hive(load, written.files())).containsExactly(List.of("abcd", "1"));
  }

  @Test
  void refusedRowIsAWholeRejectAndMakesNoPartition() throws IOException {
    TestLoad load =
        delimited("q string, n int", List.of("field.delim", ",")).partitionedBy("d string");

    WriteResult written = load.write(List.of(row("a,b", 1, "mon"), row("c", 2, "tue")));

    assertThat(written.files()).extracting(StagedFile::partition).containsExactly(List.of("tue"));
    assertThat(load.filesOnDisk()).hasSize(1);
    assertThat(load.rejects)
        .containsExactly(
            List.of(
                "NULL",
                "NULL",
                "q: holds the target's delimiter ','; use another, or ESCAPED BY '\\\\'",
                "a,b\t1\tmon",
                "a,b\t1\tmon"));
  }

  @Test
  void delimiterInAValueThatIsNotTextIsRefusedDespiteAnEscape() throws IOException {
    TestLoad load =
        delimited("t timestamp, n int", List.of("field.delim", " ", "escape.delim", "\\"));
    WriteResult written = load.write(List.of(row(Timestamp.valueOf("2020-01-02 03:04:05"), 1)));
    assertThat(written.unwritable()).isEqualTo(1);
  }

  @Test
  void lastColumnThatTakesTheRestMayHoldTheDelimiter() throws IOException {
    TestLoad load = new TestLoad(folder, "a string, b string");
    load.stored(Format.TEXT, "field.delim", ",", "serialization.last.column.takes.rest", "true");
    assertThat(content(load.write(List.of(row("a", "b,c"), row("a,b", "c"))))).isEqualTo("a,b,c\n");
  }

  @Test
  void charsetIsHonouredAndWhatItLacksIsRefused() throws IOException {
    TestLoad load =
        new TestLoad(folder, "a string").stored(Format.TEXT, "serialization.encoding", "GBK");

    WriteResult written = load.write(List.of(row("中"), row("中😀"), row("?")));

    assertThat(Files.readAllBytes(ReadBack.local(written.files().get(0))))
        .isEqualTo(HexFormat.of().parseHex("d6d00a3f0a"));
    assertThat(load.reasons())
        .containsExactly("a value has a character that the target's GBK lacks");
  }

  @Test
  void declaredHeadersAndFootersEatNoRows() throws IOException {
    TestLoad load = new TestLoad(folder, "a int, b int").stored(Format.TEXT, "field.delim", ";");
    load.stored(Format.TEXT, "skip.header.line.count", "2", "skip.footer.line.count", "1");
    assertThat(content(load.write(List.of(row(1, 2))))).isEqualTo("a;b\na;b\n1;2\na;b\n");
  }

  @Test
  void tablesOwnRecordDelimiterEndsEachRow() throws IOException {
    TestLoad load = new TestLoad(folder, "a string");
    load.stored(Format.TEXT, "textinputformat.record.delimiter", "##");
    assertThat(content(load.write(List.of(row("a\nb"), row("c#"), row("#d")))))
        .isEqualTo("a\nb###d##");
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.hadoop.io.compress.DefaultCodec, .deflate",
    "org.apache.hadoop.io.compress.GzipCodec, .gz",
    "org.apache.hadoop.io.compress.BZip2Codec, .bz2",
    "org.apache.hadoop.io.compress.SnappyCodec, .snappy",
    "com.hadoop.compression.lzo.LzopCodec, .lzo"
  })
  void outputCompressionIsHonoured(String codec, String extension) throws Exception {
    TestLoad load = new TestLoad(folder, "a bigint, b string").stored(Format.TEXT);
    load.set("hive.exec.compress.output", "true").set("mapred.output.compression.codec", codec);
    List<List<Object>> rows = load.randomRows(3, 20_000);

    List<StagedFile> files = load.write(rows).files();

    assertThat(files.get(0).path()).endsWith(extension);
    assertThat(ReadBack.hive(load, files)).isEqualTo(load.printed(rows));
  }

  @Test
  void zstandardNeedsNoNativeHadoop() throws IOException {
    TestLoad load = new TestLoad(folder, "a int").stored(Format.TEXT);
    load.set("hive.exec.compress.output", "true");
    load.set(OutputCodecs.CODEC, "org.apache.hadoop.io.compress.ZStandardCodec");

    Path file = ReadBack.local(load.write(List.of(row(1))).files().get(0));

    assertThat(file.toString()).endsWith(".zst");
    try (InputStream in = new ZstdInputStream(Files.newInputStream(file))) {
      assertThat(in).hasContent("1\n");
    }
  }

  @Test
  void openxTableIsWrittenWithItsKeysAtAnyDepth() throws IOException {
    TestLoad load = new TestLoad(folder, "ts int, e array<struct<uid:string,n:int>>");
    Format openx = Format.TEXT.withSerde("org.openx.data.jsonserde.JsonSerDe");
    load.stored(openx, "mapping.ts", "@timeStamp", "mapping.UID", "hb_Uid");
    assertThat(content(load.write(List.of(row(1, List.of(row("a\nb", null)))))))
        .isEqualTo("{\"@timeStamp\":1,\"e\":[{\"hb_Uid\":\"a\\nb\",\"n\":null}]}\n");
  }

  @ParameterizedTest
  @CsvSource({"separatorChar, ','", "separatorChar, ;", "escapeChar, \\", "quoteChar, |"})
  void eachCsvRowEitherReadsBackInHiveOrIsRefused(String key, String value) throws Exception {
    TestLoad load =
        new TestLoad(folder, "n int, a string, b string").stored(Format.CSV, key, value);
    Random random = new Random(3);
    List<String> pieces = List.of("\"", "\"", "\"", ",", ";", " ", " ", "a", "中", "|", "\\");
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(6), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    List<List<Object>> rows =
        IntStream.range(0, 5000).mapToObj(n -> row(n, text.get(), text.get())).toList();

    WriteResult written = load.write(rows);

    assertThat(load.printed(rows)).containsAll(ReadBack.hive(load, written.files()));
    assertThat(written.rows()).isGreaterThan(500).isEqualTo(5000 - written.unwritable());
  }

  @Test
  void csvRefusesWhatItsOwnReaderWouldChange() throws Exception {
    List<List<Object>> rows = List.of(row("say \"hi\", ok", 1), row("C:\\logs", 2), row("a\nb", 3));
    TestLoad load = new TestLoad(folder, "a string, n int").stored(Format.CSV);
    assertThat(ReadBack.hive(load, load.write(rows).files()))
        .isEqualTo(load.printed(rows.subList(0, 1)));
    assertThat(load.rejects).hasSize(2);

    load.stored(Format.CSV, "escapeChar", "\\");
    assertThat(ReadBack.hive(load, load.write(rows).files()))
        .isEqualTo(load.printed(rows.subList(0, 2)));
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.hadoop.hive.serde2.RegexSerDe, UTF-8, RegexSerDe only reads",
    "com.example.Missing, UTF-8, ADD JAR",
    "java.lang.String, UTF-8, is no AbstractSerDe",
    "org.apache.hadoop.hive.serde2.OpenCSVSerde, UTF-8, cannot hold the array<int> column a",
    "org.apache.hadoop.hive.serde2.avro.AvroSerDe, UTF-8, gives no text",
    "org.apache.hadoop.hive.serde2.JsonSerDe, UTF-16, extends ASCII",
    "org.apache.hadoop.hive.serde2.JsonSerDe, klingon, that Java knows"
  })
  void tableThatCannotBeWrittenIsRefusedEarly(String serde, String charset, String message) {
    TestLoad load = new TestLoad(folder, "a array<int>");
    load.stored(Format.TEXT.withSerde(serde), "serialization.encoding", charset);
    assertThatThrownBy(load::check)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @Test
  void unknownCodecIsRefusedEarlyButOnlyIfItWouldBeUsed() {
    TestLoad load =
        new TestLoad(folder, "a int").stored(Format.TEXT).set(OutputCodecs.CODEC, "gzip");
    load.check();
    assertThatThrownBy(load.set("hive.exec.compress.output", "true")::check)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("Cannot write default.t: there is no class gzip");
  }

  @Test
  void aValueWhoseTextMeansAnotherIsRefused() throws IOException {
    TestLoad load = delimited("s string, a array<string>", List.of());
    List<String> two = List.of("", "");

    WriteResult written =
        load.write(
            List.of(
                row("\\N", two),
                row("", List.of("")),
                row("", Collections.singletonList(null)),
                row("", List.of()),
                row(null, two)));

    assertThat(content(written)).isEqualTo("\1\n\\N\1\2\n");
    assertThat(load.reasons())
        .containsExactly(
            "s: would read back as NULL, since its text is '\\N'; use ORC or JSON",
            "a: an array of one empty item would read back empty; use ORC or JSON",
            "a: would read back as NULL, since its text is '\\N'; use ORC or JSON");
  }

  @Test
  void anEmptyNullMarkerTakesEmptyStrings() throws IOException {
    TestLoad load = delimited("a string, b string", List.of("serialization.null.format", ""));

    assertThat(content(load.write(List.of(row("", null))))).isEqualTo("\1\n");
  }

  @Test
  void csvIsWrittenWithItsWholeSeparator() throws IOException {
    TestLoad load = new TestLoad(folder, "a string, b string, c int");
    load.stored(Format.CSV, "separatorChar", "||", "skip.header.line.count", "1");

    assertThat(content(load.write(List.of(row("x\"|", null, 1)))))
        .isEqualTo("a||b||c\n\"x\"\"|\"||||\"1\"\n");
  }

  @Test
  void csvHasTheBytesOfHivesSerDe() throws Exception {
    String scalars = TestLoad.EVERY_TYPE.replace("binary", "string").replaceFirst(", p .*", "");
    TestLoad load = new TestLoad(folder, scalars).stored(Format.CSV);
    RowEncoder ours = Encoders.of(load.target(), load.configuration());
    RowEncoder hives = hives(load);

    VectorizedRowBatch batch = load.batches(load.randomRows(4, 500)).get(0);
    for (int row = 0; row < batch.size; row++) {
      assertThat(ours.encode(RowSelection.of(batch), row))
          .isEqualTo(hives.encode(RowSelection.of(batch), row));
    }
  }

  @Test
  void openxMappingThatNoReaderKnowsIsNotWritten() throws IOException {
    TestLoad load = new TestLoad(folder, "a int");
    load.stored(Format.TEXT.withSerde("org.openx.data.jsonserde.JsonSerDe"), "Mapping.a", "b");

    assertThat(content(load.write(List.of(row(1))))).isEqualTo("{\"a\":1}\n");
  }

  @Test
  void openxTableThatGivesTwoColumnsOneKeyIsRefusedEarly() {
    TestLoad load = new TestLoad(folder, "a int, b int");
    load.stored(Format.TEXT.withSerde("org.openx.data.jsonserde.JsonSerDe"), "mapping.a", "B");

    assertThatThrownBy(load::check).hasMessageContaining("two of its fields have the key 'b'");
    load.stored(load.format, "case.insensitive", "false").check();
  }

  private TestLoad delimited(String columns, List<String> properties) {
    TestLoad load =
        new TestLoad(folder, columns).stored(Format.TEXT, properties.toArray(String[]::new));
    boolean longDelimiter = load.properties.getOrDefault("field.delim", "").length() > 1;
    return load.stored(longDelimiter ? Format.MULTI_DELIMIT : Format.TEXT);
  }

  private static RowEncoder hives(TestLoad load) {
    return new SerDeEncoder(
        load.target(),
        load.format.serde(),
        Encoders.properties(load.target()),
        load.configuration());
  }

  private static String content(WriteResult written) throws IOException {
    return Files.readString(ReadBack.local(written.files().get(0)), UTF_8);
  }
}

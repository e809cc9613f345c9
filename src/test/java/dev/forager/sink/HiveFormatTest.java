package dev.forager.sink;

import static dev.forager.sink.TestLoad.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.plan.StagedFile;
import dev.forager.sink.TestLoad.Format;
import dev.forager.sink.file.OutputCodecs;
import dev.forager.sink.file.WriterLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveFormatTest {
  private static final String COLUMNS =
      "n int, s string, m decimal(7,2), d date, t timestamp, a array<string>, p map<string,int>,"
          + " r struct<x:int,y:double>";

  @TempDir Path folder;

  static Stream<Format> formats() {
    return Stream.of(Format.PARQUET, Format.AVRO, Format.SEQUENCE, Format.RC, Format.JSON);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void rowsReadBackThroughTheTablesOwnClasses(Format format) throws Exception {
    TestLoad load = new TestLoad(folder, COLUMNS).stored(format);
    List<List<Object>> rows =
        List.of(
            row(
                1,
                "two\nlines 中",
                HiveDecimal.create("1.50"),
                Date.valueOf("1582-10-10"),
                Timestamp.valueOf("2020-01-02 03:04:05.678"),
                List.of("a", "b"),
                Map.of("k", 1),
                row(1, 2.5)),
            row(2, null, null, null, null, null, null, null));

    WriteResult written = load.write(rows);

    assertThat(ReadBack.hive(load, written.files())).isEqualTo(load.printed(rows));
    assertThat(load.filesOnDisk()).containsExactly(ReadBack.local(written.files().get(0)));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void filesThatAreOpenTogetherEachGetTheirOwnRows(Format format) throws Exception {
    TestLoad load = new TestLoad(folder, "n int, s string").stored(format).partitionedBy("p int");
    load.limits = new WriterLimits(1L << 30, 1 << 20, WriterLimits.FILE_BYTES);
    List<List<Object>> rows =
        IntStream.range(0, 9000).mapToObj(i -> row(i, "x".repeat(200), i % 3)).toList();

    List<StagedFile> files = load.write(rows).files();

    assertThat(files).hasSize(3);
    for (StagedFile file : files) {
      Integer key = Integer.valueOf(file.partition().get(0));
      assertThat(ReadBack.hive(load, List.of(file)))
          .isEqualTo(load.printed(rows.stream().filter(row -> row.get(2).equals(key)).toList()));
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void outputCompressionShrinksTheFile(Format format) throws Exception {
    TestLoad load = new TestLoad(folder, "s string").stored(format);
    List<List<Object>> rows =
        IntStream.range(0, 2000).mapToObj(i -> row("the same few words, again " + i)).toList();
    long plain = load.write(rows).files().get(0).bytes();
    load.set("hive.exec.compress.output", "true")
        .set(OutputCodecs.CODEC, SnappyCodec.class.getName());
    load.set("mapred.output.compression.type", "block");
    load.set("avro.output.codec", "snappy").set("parquet.compression", "snappy");

    List<StagedFile> files = load.write(rows).files();

    assertThat(files.get(0).bytes()).isLessThan(plain / 2);
    assertThat(ReadBack.hive(load, files)).isEqualTo(load.printed(rows));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "ZSTD", "LZO"})
  void parquetTakesTheTablesCodec(String codec) throws Exception {
    TestLoad load = new TestLoad(folder, "n int, s string");
    load.stored(Format.PARQUET, "parquet.compression", codec).set("parquet.compression", "SNAPPY");
    List<List<Object>> rows = load.randomRows(1, 500);

    StagedFile file = load.write(rows).files().get(0);

    assertThat(ReadBack.hive(load, List.of(file))).isEqualTo(load.printed(rows));
    var path = new org.apache.hadoop.fs.Path(file.path());
    try (var reader =
        ParquetFileReader.open(HadoopInputFile.fromPath(path, load.configuration()))) {
      assertThat(reader.getRowGroups().get(0).getColumns().get(0).getCodec().name())
          .isEqualToIgnoringCase(codec);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip", "BROTLI"})
  void parquetCodecThatIsUnknownOrAbsentIsRefusedEarly(String codec) {
    TestLoad load =
        new TestLoad(folder, "n int").stored(Format.PARQUET, "parquet.compression", codec);
    assertThatThrownBy(load::check)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("parquet.compression=" + codec);
  }

  @Test
  void fullFilesRollOver() throws IOException {
    TestLoad load = new TestLoad(folder, "n bigint").stored(Format.SEQUENCE);
    load.limits = new WriterLimits(1 << 20, 1 << 20, 100_000);
    assertThat(load.write(load.randomRows(2, 40_000)).files()).hasSize(3);
  }

  static Stream<Format> formatsOfUnicodeText() {
    return Stream.of(Format.PARQUET, Format.AVRO, Format.JSON);
  }

  @ParameterizedTest
  @MethodSource("formatsOfUnicodeText")
  void bytesThatAreNotUtf8AndNullKeysAreRefused(Format format) throws IOException {
    TestLoad load = new TestLoad(folder, "s string, m map<string,int>").stored(format);
    VectorizedRowBatch batch =
        load.batches(
                List.of(row("", null), row("", Collections.singletonMap(null, 1)), row("", null)))
            .get(0);
    ((BytesColumnVector) batch.cols[0]).setVal(0, new byte[] {(byte) 0xFF});

    try (TableWriter writer = load.open()) {
      writer.accept(batch);
      assertThat(writer.finish().rows()).isEqualTo(1);
    }
    assertThat(load.reasons())
        .containsExactly(
            "s: holds bytes that are not UTF-8; use ORC", "m: a map key is NULL; use ORC");
  }

  @Test
  void avroRefusesATimeThatItWouldCut() throws IOException {
    TestLoad load = new TestLoad(folder, "a array<timestamp>").stored(Format.AVRO);

    WriteResult written =
        load.write(
            List.of(
                row(List.of(Timestamp.valueOf("2020-01-02 03:04:05.678"))),
                row(List.of(Timestamp.valueOf("2020-01-02 03:04:05.6789")))));

    assertThat(written.rows()).isEqualTo(1);
    assertThat(load.reasons()).singleElement().asString().contains("to the millisecond");
  }

  /** Shouts every row, and fails on an empty one. */
  public static final class LoudSerDe extends LazySimpleSerDe {
    public LoudSerDe() throws org.apache.hadoop.hive.serde2.SerDeException {}

    @Override
    public Writable doSerialize(Object row, ObjectInspector inspector) {
      String text = ((List<?>) row).get(0).toString();
      if (text.isEmpty()) {
        throw new IllegalStateException("nothing to shout");
      }
      return new Text(text + "!");
    }
  }

  @Test
  void usersSerDeWritesTheRowsAndItsFailureIsShown() throws IOException {
    TestLoad load = new TestLoad(folder, "s string");
    load.stored(Format.TEXT.withSerde(LoudSerDe.class.getName()));

    assertThatThrownBy(() -> load.write(List.of(row("a"), row(""))))
        .isInstanceOf(ForagerException.class)
        .hasMessageContainingAll("default.t", "LoudSerDe", "nothing to shout");
    assertThat(load.filesOnDisk()).isEmpty();

    StagedFile file = load.write(List.of(row("a"))).files().get(0);
    assertThat(Files.readString(ReadBack.local(file), ISO_8859_1)).isEqualTo("a!\n");
  }
}

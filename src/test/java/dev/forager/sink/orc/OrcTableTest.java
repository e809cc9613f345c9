package dev.forager.sink.orc;

import static dev.forager.sink.TestLoad.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.plan.StagedFile;
import dev.forager.sink.ReadBack;
import dev.forager.sink.TableWriter;
import dev.forager.sink.TestLoad;
import dev.forager.sink.TestLoad.Format;
import dev.forager.sink.WriteResult;
import dev.forager.sink.file.WriterLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.Reader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrcTableTest {
  @TempDir Path folder;

  @Test
  void everyTypeReadsBackUnderAnySelectionAndRepetition() throws IOException {
    TestLoad load = new TestLoad(folder, TestLoad.EVERY_TYPE);
    Random random = new Random(1);
    List<List<String>> expected = new ArrayList<>();
    try (TableWriter writer = load.open()) {
      for (VectorizedRowBatch batch : load.batches(load.randomRows(1, 12_000))) {
        for (ColumnVector vector : batch.cols) {
          vector.isRepeating = random.nextInt(4) == 0;
        }
        if (random.nextBoolean()) {
          batch.selected =
              IntStream.range(0, batch.size).filter(i -> random.nextBoolean()).toArray();
          batch.size = batch.selected.length;
          batch.selectedInUse = true;
        }
        List<List<String>> before = TestLoad.cells(load.columns, batch);
        writer.accept(batch);
        assertThat(TestLoad.cells(load.columns, batch)).isEqualTo(before);
        expected.addAll(before);
      }
      WriteResult written = writer.finish();
      // The random times include some in the one second that ORC cannot hold.
      expected.removeIf(cells -> cells.toString().contains("1969-12-31 23:59:59."));
      assertThat(ReadBack.orc(load, written.files())).isEqualTo(expected);
      assertThat(written.rows()).isEqualTo(expected.size());
    }
  }

  @Test
  void fileIsSnappyWithRealNamesAndIsDescribedExactly() throws IOException {
    TestLoad load = new TestLoad(folder, "ip string, tags struct<Kind:int,a.b:int>");
    load.partitionedBy("dt string", "1");

    StagedFile file = load.write(List.of(row("a", row(1, 2)), row("b", null))).files().get(0);

    assertThat(load.filesOnDisk()).containsExactly(ReadBack.local(file));
    assertThat(ReadBack.local(file).getFileName().toString()).matches("part-.*\\.orc");
    assertThat(file.partition()).containsExactly("1");
    assertThat(file.rows()).isEqualTo(2);
    assertThat(file.bytes()).isEqualTo(Files.size(ReadBack.local(file)));
    try (Reader reader = ReadBack.orcReader(load, file)) {
      assertThat(reader.getCompressionKind()).isEqualTo(CompressionKind.SNAPPY);
      assertThat(reader.getSchema())
          .hasToString("struct<ip:string,tags:struct<Kind:int,`a.b`:int>>");
      assertThat(file.rawDataSize()).isPositive();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"NONE", "zlib", "Zstd", "LZ4", "LZO"})
  void tablePropertiesWinOverTheSession(String codec) throws IOException {
    TestLoad load = new TestLoad(folder, "a string");
    load.stored(Format.ORC, "orc.compress", codec, "orc.bloom.filter.columns", "a");
    load.set("hive.exec.orc.default.compress", "SNAPPY").set("orc.row.index.stride", "2000");
    List<List<Object>> rows = load.randomRows(2, 100);

    List<StagedFile> files = load.write(rows).files();

    assertThat(ReadBack.orc(load, files)).isEqualTo(load.printed(rows));
    try (Reader reader = ReadBack.orcReader(load, files.get(0))) {
      assertThat(reader.getCompressionKind().name()).isEqualToIgnoringCase(codec);
      assertThat(reader.getRowIndexStride()).isEqualTo(2000);
      assertThat(reader.getStripes().get(0).getIndexLength())
          .as("a bloom filter")
          .isGreaterThan(90);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "orc.compress, gzip, 'one of none, zlib, snappy'",
    "orc.stripe.size, big, big",
    "orc.row.index.stride, 5, at least 1000",
    "orc.encrypt, pii:a, does not encrypt"
  })
  void badPropertiesAreRefusedEarly(String key, String value, String message) {
    assertThatThrownBy(new TestLoad(folder, "a string").stored(Format.ORC, key, value)::check)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @Test
  void timesKeepTheirWallClockInAnyZoneAndCentury() throws IOException {
    TestLoad load = new TestLoad(folder, "t timestamp, d date");
    List<List<Object>> rows =
        Stream.of(
                "2021-03-14 02:30:00.123456789",
                "1969-12-31 23:59:58.5",
                "1969-12-31 23:59:59",
                "1582-10-10 01:02:03",
                "0001-01-01 00:00:00")
            .map(time -> row(Timestamp.valueOf(time), Date.valueOf(time.substring(0, 10))))
            .toList();
    TimeZone original = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
      List<StagedFile> files = load.write(rows).files();
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));
      assertThat(ReadBack.orc(load, files)).isEqualTo(load.printed(rows));
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void theSecondThatOrcCannotHoldIsUnwritable() throws IOException {
    TestLoad load = new TestLoad(folder, "t array<timestamp>");

    WriteResult written =
        load.write(List.of(row(List.of(Timestamp.valueOf("1969-12-31 23:59:59.5")))));

    assertThat(written).isEqualTo(new WriteResult(List.of(), 0, 1, Set.of()));
    assertThat(load.reasons())
        .containsExactly("t: ORC cannot hold a fraction of 1969-12-31 23:59:59");
    assertThat(load.filesOnDisk()).isEmpty();
  }

  @Test
  void noRowsGiveNoFile() throws IOException {
    TestLoad load = new TestLoad(folder, "a int");
    assertThat(load.write(List.of())).isEqualTo(new WriteResult(List.of(), 0, 0, Set.of()));
    assertThat(load.filesOnDisk()).isEmpty();
  }

  @Test
  void attemptsNeverShareANameAndAnAbandonedOneLeavesNothing() throws IOException {
    TestLoad load = new TestLoad(folder, "a int");
    List<List<Object>> rows = load.randomRows(3, 10);
    StagedFile first = load.write(rows).files().get(0);
    StagedFile second = load.write(rows).files().get(0);
    try (TableWriter abandoned = load.open()) {
      abandoned.accept(load.batches(rows).get(0));
      assertThat(load.filesOnDisk()).hasSize(3);
    }
    assertThat(load.filesOnDisk())
        .containsExactlyInAnyOrder(ReadBack.local(first), ReadBack.local(second));
  }

  @Test
  void fullFilesRollOver() throws IOException {
    TestLoad load = new TestLoad(folder, "a bigint, b double");
    load.limits = new WriterLimits(100_000, 100_000, 100_000);
    List<List<Object>> rows = load.randomRows(4, 60_000);

    List<StagedFile> files = load.write(rows).files();

    assertThat(files).hasSizeGreaterThan(2).allMatch(file -> file.bytes() < 200_000);
    assertThat(ReadBack.orc(load, files)).isEqualTo(load.printed(rows));
  }
}

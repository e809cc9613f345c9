package dev.forager.sink;

import static dev.forager.sink.TestLoad.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.plan.StagedFile;
import dev.forager.sink.TestLoad.Format;
import dev.forager.sink.file.OutputCodecs;
import dev.forager.sink.file.WriterLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.orc.Reader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileMergerTest {
  @TempDir Path folder;

  @Test
  void everyFileIsInOneGroupOfOnePartitionAndOfBoundedSize() {
    Random random = new Random(1);
    List<StagedFile> files =
        IntStream.range(0, 500)
            .mapToObj(i ->
                new StagedFile(
                    "f" + i, List.of("" + random.nextInt(9)), 1, 1L << random.nextInt(30), 1))
            .toList();

    List<List<StagedFile>> groups =
        FileMerger.groups(new TestLoad(folder, "a int").target(), files);

    assertThat(groups.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(files);
    assertThat(groups).hasSizeLessThan(100);
    for (List<StagedFile> group : groups) {
      assertThat(group.stream().map(StagedFile::partition).distinct()).hasSize(1);
      if (group.size() > 1) {
        assertThat(group.stream().mapToLong(StagedFile::bytes).sum())
            .isLessThanOrEqualTo(WriterLimits.FILE_BYTES);
      }
    }
  }

  @Test
  void manyTinyOrcFilesAreRewrittenAsOneStripe() throws IOException {
    TestLoad load = new TestLoad(folder, TestLoad.EVERY_TYPE).partitionedBy("p int", "7");
    List<StagedFile> files = new ArrayList<>();
    for (int task = 0; task < 5; task++) {
      files.addAll(load.write(load.randomRows(task, 1500)).files());
    }
    try (Reader reader = ReadBack.orcReader(load, mergeOrc(load, files))) {
      assertThat(reader.getStripes()).hasSize(1);
    }
  }

  @Test
  void sizeableStripesAreCopiedWithTheirStatisticsAndCalendar() throws IOException {
    TestLoad load = new TestLoad(folder, "n int, d date, t timestamp");
    List<StagedFile> files = new ArrayList<>();
    for (String day : List.of("1500-01-01", "2020-01-01")) {
      Date date = Date.valueOf(day);
      Timestamp time = Timestamp.valueOf(day + " 01:02:03.4");
      files.addAll(
          load.write(IntStream.range(0, 12_000).mapToObj(i -> row(i, date, time)).toList())
              .files());
    }
    try (Reader reader = ReadBack.orcReader(load, mergeOrc(load, files))) {
      assertThat(reader.getStripes()).hasSize(2);
      assertThat(reader.writerUsedProlepticGregorian()).isTrue();
      assertThat(reader.getStatistics()[2].toString()).contains("1500-01-01", "2020-01-01");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "true"})
  void plainAndGzippedTextIsJoined(String compressed) throws Exception {
    TestLoad load = new TestLoad(folder, "a int").stored(Format.TEXT);
    load.set("hive.exec.compress.output", compressed)
        .set(OutputCodecs.CODEC, GzipCodec.class.getName());

    StagedFile merged = merge(load, twoFiles(load));

    assertThat(ReadBack.hive(load, List.of(merged))).containsExactly(List.of("1"), List.of("2"));
  }

  @Test
  void filesThatCannotBeJoinedStayApart() throws IOException {
    for (TestLoad load :
        List.of(
            new TestLoad(folder, "a int").stored(Format.TEXT, "skip.header.line.count", "1"),
            new TestLoad(folder, "a int")
                .stored(Format.TEXT)
                .set("hive.exec.compress.output", "true"),
            new TestLoad(folder, "a int").stored(Format.SEQUENCE))) {
      assertThat(FileMerger.groups(load.target(), twoFiles(load))).hasSize(2);
    }
  }

  private static List<StagedFile> twoFiles(TestLoad load) throws IOException {
    return List.of(
        load.write(List.of(row(1))).files().get(0), load.write(List.of(row(2))).files().get(0));
  }

  @Test
  void failedMergeLeavesOnlyItsInputs() throws IOException {
    TestLoad load = new TestLoad(folder, "a int");
    StagedFile kept = load.write(List.of(row(1))).files().get(0);
    StagedFile lost = load.write(List.of(row(2))).files().get(0);
    Files.delete(ReadBack.local(lost));

    assertThatThrownBy(() -> merge(load, List.of(kept, lost))).isInstanceOf(IOException.class);

    assertThat(load.filesOnDisk()).containsExactly(ReadBack.local(kept));
  }

  private static StagedFile mergeOrc(TestLoad load, List<StagedFile> files) throws IOException {
    StagedFile merged = merge(load, files);
    assertThat(ReadBack.orc(load, List.of(merged))).isEqualTo(ReadBack.orc(load, files));
    return merged;
  }

  private static StagedFile merge(TestLoad load, List<StagedFile> files) throws IOException {
    assertThat(FileMerger.groups(load.target(), files)).containsExactly(files);
    StagedFile merged =
        FileMerger.merge(load.target(), files, load.staging(), load.settings, load.configuration());

    assertThat(merged.partition()).isEqualTo(files.get(0).partition());
    assertThat(merged.rows()).isEqualTo(files.stream().mapToLong(StagedFile::rows).sum());
    assertThat(merged.bytes()).isEqualTo(Files.size(ReadBack.local(merged)));
    return merged;
  }
}

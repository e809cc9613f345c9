package dev.forager.sink;

import static dev.forager.sink.TestLoad.row;
import static dev.forager.storage.PartitionNames.DEFAULT_VALUE;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.forager.error.ForagerException;
import dev.forager.plan.StagedFile;
import dev.forager.sink.file.WriterLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.Reader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionWritersTest {
  private static final String WIDE = "x".repeat(100);

  @TempDir Path folder;

  @Test
  void valuesAreSpelledAsHiveSpellsThem() throws IOException {
    TestLoad load = new TestLoad(folder, "a int");
    load.partitionedBy("site string, s string, i int, d date, m decimal(5,2), b boolean", "web");
    String none = DEFAULT_VALUE;

    WriteResult written =
        load.write(
            List.of(
                row(1, "a/b 中", 8, Date.valueOf("2020-01-02"), HiveDecimal.create("1.50"), true),
                row(2, null, null, null, null, null),
                row(3, "", null, null, null, null),
                row(4, none, null, null, null, null)));

    assertThat(written.files())
        .extracting(StagedFile::partition, StagedFile::rows)
        .containsExactly(
            tuple(List.of("web", "a/b 中", "8", "2020-01-02", "1.5", "true"), 1L),
            tuple(List.of("web", none, none, none, none, none), 3L));
  }

  @Test
  void valueTooLongForAFolderIsRefused() throws IOException {
    TestLoad load = new TestLoad(folder, "a int").partitionedBy("p string");
    assertThat(load.write(List.of(row(1, "x".repeat(253)))).rows()).isEqualTo(1);
    for (String value : List.of("x".repeat(254), "/".repeat(85), "中".repeat(85))) {
      assertThatThrownBy(() -> load.write(List.of(row(1, value))))
          .isInstanceOf(ForagerException.class)
          .hasMessageContainingAll("default.t", "too long");
    }
  }

  @Test
  void tooManyPartitionsFailEarlyButThePerNodeLimitIsIgnored() throws IOException {
    TestLoad load = new TestLoad(folder, "a int").partitionedBy("p int");
    List<List<Object>> rows = IntStream.range(0, 1001).mapToObj(i -> row(i, i)).toList();
    assertThatThrownBy(() -> load.write(rows))
        .hasMessageContainingAll("more than 1000 partitions", "hive.exec.max.dynamic.partitions");
    assertThat(load.filesOnDisk()).isEmpty();

    load.set("hive.exec.max.dynamic.partitions", "3");
    load.set("hive.exec.max.dynamic.partitions.pernode", "1");
    assertThat(load.write(rows.subList(0, 3)).files()).hasSize(3);
    assertThatThrownBy(() -> load.write(rows.subList(0, 4))).hasMessageContaining("more than 3");
  }

  @Test
  void rowsThatCycleThroughManyDaysInLittleMemoryGiveOneFileEach() throws IOException {
    TestLoad load = new TestLoad(folder, "n int, text string").partitionedBy("day int");
    load.limits = new WriterLimits(1 << 20, 200_000, WriterLimits.FILE_BYTES);
    assertThat(writeAndCompare(load, numbered(20_000, i -> i % 500))).hasSize(500);
  }

  @Test
  void everyTypeSurvivesTheSpillFile() throws IOException {
    TestLoad load = new TestLoad(folder, TestLoad.EVERY_TYPE).partitionedBy("day int");
    load.limits = new WriterLimits(1 << 20, 50_000, WriterLimits.FILE_BYTES);
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> values : load.randomRows(5, 4000)) {
      if (!values.toString().contains("1969-12-31 23:59:59.")) {
        rows.add(new ArrayList<>(values));
        rows.get(rows.size() - 1).add(rows.size() % 3);
      }
    }
    assertThat(writeAndCompare(load, rows)).hasSize(3);
  }

  @Test
  void busyPartitionsShareFewPlaces() throws IOException {
    TestLoad load = new TestLoad(folder, "n int, text string").partitionedBy("day int");
    load.limits = new WriterLimits(16 << 20, 4 << 20, WriterLimits.FILE_BYTES);
    List<List<Object>> rows = numbered(30_000, i -> i % 5);
    try (TableWriter writer = load.open()) {
      for (VectorizedRowBatch batch : load.batches(rows)) {
        writer.accept(batch);
      }
      assertThat(load.filesOnDisk()).hasSize(2);
    }
    assertThat(writeAndCompare(load, rows)).hasSize(5);
  }

  @Test
  void openFilesEndTheirStripesToStayWithinOneBudget() throws IOException {
    TestLoad load = new TestLoad(folder, "n int, text binary").partitionedBy("day int");
    load.limits = new WriterLimits(16 << 20, 4 << 20, WriterLimits.FILE_BYTES);
    Random random = new Random(6);
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < 24_000; i++) {
      byte[] noise = new byte[1000];
      random.nextBytes(noise);
      rows.add(row(i, noise, i % 2));
    }

    List<StagedFile> files = load.write(rows).files();

    // Each file alone would fit one stripe.
    assertThat(files).extracting(StagedFile::rows).containsExactly(12_000L, 12_000L);
    int stripes = 0;
    for (StagedFile file : files) {
      try (Reader reader = ReadBack.orcReader(load, file)) {
        stripes += reader.getStripes().size();
      }
    }
    assertThat(stripes).isBetween(3, 4);
  }

  @Test
  void quietPartitionGivesUpItsPlaceOnlyOnce() throws IOException {
    TestLoad load = new TestLoad(folder, "n int, text string").partitionedBy("day int");
    load.limits = new WriterLimits(8 << 20, 4 << 20, WriterLimits.FILE_BYTES);
    assertThat(writeAndCompare(load, numbered(160_000, i -> i / 40_000 % 2)))
        .extracting(StagedFile::rows)
        .containsExactly(40_000L, 40_000L, 80_000L);
  }

  private static List<List<Object>> numbered(int count, IntUnaryOperator day) {
    return IntStream.range(0, count).mapToObj(i -> row(i, WIDE, day.applyAsInt(i))).toList();
  }

  /** Checks that each partition has its rows, in their order. */
  private static List<StagedFile> writeAndCompare(TestLoad load, List<List<Object>> rows)
      throws IOException {
    List<StagedFile> files = load.write(rows).files();
    Map<String, List<StagedFile>> byDay =
        files.stream().collect(groupingBy(file -> file.partition().get(0)));
    Map<String, List<List<Object>>> expected =
        rows.stream().collect(groupingBy(row -> row.get(row.size() - 1).toString()));
    assertThat(byDay.keySet()).isEqualTo(expected.keySet());
    for (String day : expected.keySet()) {
      assertThat(ReadBack.orc(load, byDay.get(day))).isEqualTo(load.printed(expected.get(day)));
    }
    return files;
  }
}

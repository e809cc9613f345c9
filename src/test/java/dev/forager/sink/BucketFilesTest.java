package dev.forager.sink;

import static dev.forager.sink.TestLoad.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Bucketing;
import dev.forager.plan.StagedFile;
import dev.forager.sink.file.WriterLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketFilesTest {
  private static final int BUCKETS = 40;
  private static final int ROWS = 30_000;

  @TempDir Path folder;

  @Test
  void mergedFilesHoldOnlyTheBucketThatHiveReadsInTheirNames() throws IOException {
    TestLoad load = load(List.of());
    List<StagedFile> merged = new ArrayList<>();
    for (List<StagedFile> group : FileMerger.groups(load.target(), twoTasks(load))) {
      merged.add(
          FileMerger.merge(
              load.target(), group, load.staging(), load.settings, load.configuration()));
    }

    assertThat(merged).hasSize(3 * BUCKETS);
    assertThat(merged.stream().mapToLong(StagedFile::rows).sum()).isEqualTo(2 * ROWS);
    for (StagedFile file : merged) {
      int bucket = Utilities.getBucketIdFromFile(ReadBack.local(file).getFileName().toString());
      int partition = Integer.parseInt(file.partition().getFirst());
      assertThat(numbers(load, file)).allMatch(n -> n % BUCKETS == bucket && n % 3 == partition);
    }
  }

  @Test
  void sortedFilesKeepTheirOrderAndStayApart() throws IOException {
    TestLoad load = load(List.of(new Bucketing.SortColumn(0, false, true)));
    List<StagedFile> files = twoTasks(load);

    assertThat(FileMerger.groups(load.target(), files)).hasSameSizeAs(files);
    for (StagedFile file : files) {
      assertThat(numbers(load, file)).isNotEmpty().isSorted();
    }
  }

  /** Version 1 hashes an int to itself. The memory is so small that most rows wait on disk. */
  private TestLoad load(List<Bucketing.SortColumn> sortedBy) {
    TestLoad load = new TestLoad(folder, "n int").partitionedBy("p int");
    load.bucketing = new Bucketing(List.of(0), BUCKETS, 1, sortedBy);
    load.limits = new WriterLimits(1 << 20, 64 << 10, WriterLimits.FILE_BYTES);
    return load;
  }

  private static List<StagedFile> twoTasks(TestLoad load) throws IOException {
    List<List<Object>> rows = IntStream.range(0, ROWS).mapToObj(n -> row(n, n % 3)).toList();
    List<StagedFile> files = new ArrayList<>(load.write(rows).files());
    files.addAll(load.write(rows).files());
    return files;
  }

  private static List<Integer> numbers(TestLoad load, StagedFile file) throws IOException {
    return ReadBack.orc(load, List.of(file)).stream()
        .map(row -> Integer.valueOf(row.getFirst()))
        .toList();
  }
}

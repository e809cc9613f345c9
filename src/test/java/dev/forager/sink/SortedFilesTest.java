package dev.forager.sink;

import static dev.forager.sink.TestLoad.row;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.StagedFile;
import dev.forager.sink.TestLoad.Format;
import dev.forager.sink.file.WriterLimits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedFilesTest {
  private static final int TASK_ROWS = 6000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filesInTheOrderOfTheirNamesGiveTheRowsInOrder(boolean orc) throws Exception {
    TestLoad load =
        new TestLoad(folder, "n int, pad string")
            .stored(orc ? Format.ORC : Format.TEXT)
            .partitionedBy("p int");
    load.limits = new WriterLimits(1 << 20, 64 << 10, 100);
    List<Integer> tasks = List.of(0, 2, 9, 10, 100, 255, 256, 1000);
    List<StagedFile> files = new ArrayList<>();
    for (int task : tasks) {
      load.sortedTask = OptionalInt.of(task);
      List<List<Object>> rows =
          IntStream.range(task * TASK_ROWS, (task + 1) * TASK_ROWS)
              .mapToObj(n -> row(n, "x".repeat(100), n % 2))
              .toList();
      List<StagedFile> lost = load.write(rows).files();
      files.addAll(load.write(rows).files());
      assertThat(files).doesNotContainAnyElementsOf(lost);
    }
    assertThat(files).hasSizeGreaterThan(orc ? 15 : 32);
    assertInOrder(load, files, tasks.size() * TASK_ROWS / 2);

    Collections.shuffle(files, new Random(1));
    List<StagedFile> merged = new ArrayList<>();
    for (List<StagedFile> group : FileMerger.groups(load.target(), files)) {
      merged.add(
          FileMerger.merge(
              load.target(), group, load.staging(), load.settings, load.configuration()));
    }
    assertThat(merged).hasSize(6);
    assertInOrder(load, merged, tasks.size() * TASK_ROWS / 2);
  }

  @Test
  void smallFilesAreNotJoinedAcrossALargeOne() {
    List<StagedFile> files =
        IntStream.range(0, 5)
            .mapToObj(task ->
                new StagedFile(
                    "f" + task,
                    List.of(),
                    StagedFile.NO_BUCKET,
                    new StagedFile.Rank(task, 0),
                    1,
                    task == 2 ? WriterLimits.FILE_BYTES : 1,
                    1))
            .toList();

    assertThat(FileMerger.groups(new TestLoad(folder, "a int").target(), files.reversed()))
        .containsExactly(files.subList(0, 2), files.subList(2, 3), files.subList(3, 5));
  }

  private static void assertInOrder(TestLoad load, List<StagedFile> files, int rowsPerPartition)
      throws Exception {
    for (List<StagedFile> partition :
        files.stream()
            .sorted(Comparator.comparing(StagedFile::path))
            .collect(groupingBy(StagedFile::partition))
            .values()) {
      List<List<String>> rows =
          load.format.equals(Format.ORC)
              ? ReadBack.orc(load, partition)
              : ReadBack.hive(load, partition);
      assertThat(rows.stream().map(row -> Integer.valueOf(row.get(0))).toList())
          .hasSize(rowsPerPartition)
          .isSorted();
    }
  }
}

package dev.forager.source;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.plan;
import static dev.forager.source.Scans.run;
import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.forager.error.UsageException;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.InputFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanPlannerTest {
  private static final long MB = 1 << 20;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0, 8, 1", "1, 8, 1", "100, 8, 8", "100, 1, 1", "1200, 2, 4", "10000, 16, 32"})
  void aLargeFileIsCutIntoEqualShares(long megabytes, int parallelism, int tasks)
      throws IOException {
    sparse("a", megabytes * MB);
    ScanPlan plan = plan(text(folder, "s string"), Settings.NONE, parallelism);
    assertThat(plan.tasks(0)).hasSize(tasks);
    assertThat(plan.weightOf(0)).isEqualTo(megabytes * MB);
    assertThat(plan.tasks(0)).allMatch(task -> Math.abs(bytes(task) - megabytes * MB / tasks) < MB);
  }

  @Test
  void rangesCoverEveryFileOnceAndInOrder() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      List<TaskPacker.Work> works = new ArrayList<>();
      for (int i = random.nextInt(30); i >= 0; i--) {
        long length = 1 + (long) Math.pow(2, random.nextDouble() * 31);
        FileRange range = FileRange.whole(0, 0, new InputFile("file:/f" + i, length, 0), null);
        works.add(new TaskPacker.Work(range, length * (1 + i % 9), random.nextBoolean()));
      }
      List<FileRange> joined = new ArrayList<>();
      for (StageTask task : TaskPacker.pack(0, works, 1 + random.nextInt(64))) {
        for (Split split : task.splits()) {
          FileRange range = (FileRange) split;
          assertThat(range.bytes()).isPositive();
          if (range.isFirst()) {
            joined.add(range);
            continue;
          }
          FileRange before = joined.get(joined.size() - 1);
          assertThat(before.end()).isEqualTo(range.start());
          assertThat(works.get(joined.size() - 1).divisible()).isTrue();
          joined.set(joined.size() - 1, range.slice(0, range.end()));
        }
      }
      assertThat(joined).isEqualTo(works.stream().map(TaskPacker.Work::split).toList());
    }
  }

  @Test
  void compressedFilesStayWholeAndWeighMore() throws IOException {
    sparse("a.GZ", 10 * MB);
    sparse("b", 100 * MB);
    assertThat(plan(text(folder, "s string"), Settings.NONE, 2).tasks(0))
        .extracting(ScanPlannerTest::bytes)
        .containsExactly(10 * MB, 100 * MB);
  }

  @Test
  void aDelimiterThatMayBeHalfOfACharacterKeepsAFileWhole() throws IOException {
    sparse("a", 100 * MB);
    Source gbk = text(folder, "s string", "serialization.encoding", "GBK");
    assertThat(plan(gbk, Settings.NONE, 4).tasks(0)).hasSize(4);
    assertThat(plan(gbk, Settings.NONE.with(Setting.RECORD_DELIMITER, "|"), 4).tasks(0)).hasSize(1);
  }

  @Test
  void manySmallFilesShareFewTasks() throws IOException {
    for (int i = 0; i < 2000; i++) {
      write(folder.resolve("d" + i % 10 + "/f" + i), i + "\n");
    }
    Source source = text(folder, "n int");
    ScanPlan plan = plan(source, Settings.NONE, 2);
    assertThat(plan.tasks(0)).hasSize(2);
    assertThat(new HashSet<>(run(source, Settings.NONE, plan.tasks(0)).rows())).hasSize(2000);
  }

  @Test
  void aStageGetsItsOwnSourcesAndUnfinishedFilesAreNamed() throws IOException {
    sparse("facts/a", 10);
    sparse("facts/b.tmp", 10);
    sparse("names/a", 20 * MB);
    List<Source> sources =
        List.of(text(folder.resolve("facts"), "n int"), text(folder.resolve("names"), "n int"));
    ScanPlan plan = ScanPlanner.plan(sources, Settings.NONE, CONFIGURATION, 4);
    assertThat(plan.weightOf(0)).isEqualTo(10);
    assertThat(plan.of(Set.of(1)).among(1).tasks(0).getFirst().splits())
        .extracting(Split::source, Split::bytes)
        .containsExactly(tuple(1, 20 * MB));
    assertThat(plan.unfinished()).containsExactly("file:" + folder.resolve("facts/b.tmp"));
  }

  @ParameterizedTest
  @CsvSource({
    "serialization.encoding, GBK9",
    "skip.header.line.count, -1",
    "skip.footer.line.count, two"
  })
  void aBadPropertyIsRefusedByName(String key, String value) {
    assertThatThrownBy(() -> plan(text(folder, "n int", key, value), Settings.NONE, 1))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(key + "=" + value);
  }

  private static long bytes(StageTask task) {
    return task.splits().stream().mapToLong(Split::bytes).sum();
  }

  private void sparse(String name, long length) throws IOException {
    try (RandomAccessFile file =
        new RandomAccessFile(write(folder.resolve(name), "").toFile(), "rw")) {
      file.setLength(length);
    }
  }
}

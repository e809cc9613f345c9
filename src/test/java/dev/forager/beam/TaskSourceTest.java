package dev.forager.beam;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import dev.forager.source.StageTask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.SourceTestUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskSourceTest {
  private static List<StageTask> tasks;

  private final PipelineOptions options = PipelineOptionsFactory.create();

  @BeforeAll
  static void plan(@TempDir Path folder) {
    Site site = new Site(folder);
    site.file("in/a", "1,x\n");
    site.file("in/b", "22,x\n");
    site.file("in/c", "333,x\n");
    tasks = PlannedLoad.of(site, PlannedLoad.APPEND).tasks();
    assertThat(tasks).hasSize(3);
  }

  @Test
  void givesEachTaskOnce() {
    Pipeline pipeline = Pipeline.create(options);

    PAssert.that(pipeline.apply(Read.from(new TaskSource(tasks)))).containsInAnyOrder(tasks);

    pipeline.run().waitUntilFinish();
  }

  @Test
  void splitsIntoSingleTasksHoweverLargeTheRunnerWantsThem() throws Exception {
    List<List<StageTask>> read = new ArrayList<>();
    for (TaskSource split : new TaskSource(tasks).split(Long.MAX_VALUE, options)) {
      read.add(SourceTestUtils.readFromSource(split, options));
    }

    assertThat(read).isEqualTo(tasks.stream().map(List::of).toList());
  }

  @Test
  void aRunnerThatDoesNotSplitReadsThemAll() throws Exception {
    assertThat(SourceTestUtils.readFromSource(new TaskSource(tasks), options)).isEqualTo(tasks);
  }

  @Test
  void isAsLargeAsTheInput() {
    assertThat(new TaskSource(tasks).getEstimatedSizeBytes(options)).isEqualTo(4 + 5 + 6);
  }
}

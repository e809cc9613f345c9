package dev.forager.beam;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.beam.runner.StartedJob;
import dev.forager.cli.Site;
import dev.forager.plan.StagedFile;
import dev.forager.source.StageTask;
import dev.forager.task.Staged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLoadTest {
  private final Pipeline pipeline = Pipeline.create();
  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @Test
  void commitsTheRowsAndRejectsOfAllTasksAndCountsTheirLines() {
    site.file("in/a", "1,x\nbad,x\n2,y\n");
    site.file("in/b", "3,x\n");
    PlannedLoad planned = PlannedLoad.of(site, PlannedLoad.APPEND);

    PAssert.that(pipeline.apply(new RunLoad(planned.load(), planned.tasks()))).empty();
    PipelineResult job = pipeline.run();

    assertThat(site.run("SELECT * FROM dst; SELECT line FROM dst_rejects").rows())
        .containsExactlyInAnyOrder("1\tx", "2\ty", "3\tx", "bad,x");
    assertThat(LocalMonitor.reportedBy(StartedJob.of(job))).isEqualTo(new Progress(18, 4, 1));
  }

  @Test
  void theFilesOfOnePartitionMeetInOneShareAndStayInvisible() {
    site.file("in/a", "1,x\n2,x\n3,y\n");
    site.file("in/b", "4,x\n");
    site.file("in/c", "5,y\n6,y\n7,y\n");
    PlannedLoad planned = PlannedLoad.of(site, PlannedLoad.APPEND);

    PCollection<String> met =
        planned
            .write(pipeline)
            .apply(GroupByKey.create())
            .apply(FlatMapElements.into(TypeDescriptors.strings()).via(RunLoadTest::rowsOfFiles));
    PAssert.that(met).containsInAnyOrder("[x]=[1, 2]", "[y]=[1, 3]");
    pipeline.run().waitUntilFinish();

    assertThat(site.files("dst")).isEmpty();
  }

  @Test
  void aTaskWithNothingToReadStillLeadsToTheCommit() throws IOException {
    Files.createDirectory(site.warehouse().resolveSibling("in"));
    PlannedLoad planned = PlannedLoad.of(site, "CREATE TABLE copy AS SELECT n FROM src");

    PAssert.that(
            pipeline.apply(new RunLoad(planned.load(), List.of(new StageTask(0, 0, List.of())))))
        .empty();
    pipeline.run().waitUntilFinish();

    assertThat(site.run("SHOW TABLES").rows()).contains("copy");
  }

  /** For each partition in a share, the number of rows in each of its files. */
  private static List<String> rowsOfFiles(KV<Integer, Iterable<Staged>> share) {
    return Staged.sum(share.getValue()).files().stream()
        .map(Staged.File::file)
        .sorted(comparingLong(StagedFile::rows))
        .collect(groupingBy(StagedFile::partition, mapping(StagedFile::rows, toList())))
        .entrySet()
        .stream()
        .map(Object::toString)
        .toList();
  }
}

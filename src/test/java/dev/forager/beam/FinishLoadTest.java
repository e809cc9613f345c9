package dev.forager.beam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.cli.Site;
import dev.forager.task.Staged;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinishLoadTest {
  private final Pipeline pipeline = Pipeline.create();
  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
    site.file("in/a", "1,x\n2,y\n");
    site.file("in/b", "3,x\n4,x\n");
  }

  @Test
  void theMergeLeavesOneFileForEachPartitionUnderOneKey() {
    PlannedLoad planned = PlannedLoad.of(site, PlannedLoad.APPEND);

    PCollection<String> files =
        planned
            .write(pipeline)
            .apply(GroupByKey.create())
            .apply(ParDo.of(new FinishLoad.Merge(planned.load())))
            .setCoder(FinishLoad.shareCoder())
            .apply(FlatMapElements.into(TypeDescriptors.strings()).via(FinishLoadTest::describe));

    PAssert.that(files).containsInAnyOrder("key 0: [x] has 3", "key 0: [y] has 1");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void commitsTheFilesThatReachItAndNotThoseOfAnotherAttempt() {
    PlannedLoad planned = PlannedLoad.of(site, PlannedLoad.APPEND);
    Pipeline lost = Pipeline.create();
    var _ = planned.write(lost);
    lost.run().waitUntilFinish();

    PAssert.that(planned.write(pipeline).apply(new FinishLoad(planned.load()))).empty();
    pipeline.run().waitUntilFinish();

    assertThat(site.run("SELECT * FROM dst").rows())
        .containsExactlyInAnyOrder("1\tx", "2\ty", "3\tx", "4\tx");
    assertThat(site.files("dst")).hasSize(2);
  }

  @Test
  void aRefusedCommitFailsThePipelineAndLeavesNoRows() {
    site.file("in/c", "bad,x\n");
    PlannedLoad planned = PlannedLoad.of(site, "SET forager.reject.limit=0;" + PlannedLoad.APPEND);
    planned.write(pipeline).apply(new FinishLoad(planned.load()));

    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .rootCause()
        .hasMessageContaining("forager.reject.limit");

    assertThat(site.files("dst")).isEmpty();
  }

  private static List<String> describe(KV<Integer, Staged> share) {
    return share.getValue().files().stream()
        .map(Staged.File::file)
        .map(file -> "key %d: %s has %d".formatted(share.getKey(), file.partition(), file.rows()))
        .toList();
  }
}

package dev.forager.beam;

import dev.forager.api.ForagerIO;
import dev.forager.api.Warehouse;
import dev.forager.cli.Site;
import dev.forager.plan.Split;
import dev.forager.source.StageTask;
import dev.forager.task.Load;
import dev.forager.task.Staged;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** A real load of the files in {@code in/} into {@code dst}, with a task for each file by name. */
record PlannedLoad(Load load, List<StageTask> tasks) {
  static final String APPEND = "INSERT INTO dst PARTITION (k) SELECT * FROM src";

  /** The API plans a load when it is applied, and its pipeline is never run. */
  static PlannedLoad of(Site site, String statement) {
    String script =
        """
        CREATE EXTERNAL TABLE IF NOT EXISTS src (n int, k string)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '%s';
        CREATE TABLE IF NOT EXISTS dst (n int) PARTITIONED BY (k string) STORED AS ORC;
        """
                .formatted(site.warehouse().resolveSibling("in"))
            + statement;
    Pipeline planning = Pipeline.create();
    planning.apply(ForagerIO.load(Warehouse.embedded(site.warehouse()), script));
    List<RunLoad> found = new ArrayList<>();
    planning.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void leaveCompositeTransform(TransformHierarchy.Node node) {
            if (node.getTransform() instanceof RunLoad transform) {
              found.add(transform);
            }
          }
        });
    List<Split> splits =
        found.get(0).tasks.stream()
            .flatMap(task -> task.splits().stream())
            .sorted(Comparator.comparing(Split::input))
            .toList();
    return new PlannedLoad(
        found.get(0).load,
        IntStream.range(0, splits.size())
            .mapToObj(index -> new StageTask(0, index, List.of(splits.get(index))))
            .toList());
  }

  /** Runs the step that stages the files. */
  PCollection<KV<Integer, Staged>> write(Pipeline pipeline) {
    return new RunLoad(load, tasks).write(pipeline.begin());
  }
}

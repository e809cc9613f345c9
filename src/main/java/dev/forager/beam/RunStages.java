package dev.forager.beam;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.forager.plan.stage.Stage;
import dev.forager.plan.stage.StagePlan;
import dev.forager.source.StageTask;
import dev.forager.task.shuffle.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;

/**
 * A statement's stages as steps of a pipeline. A shuffle is a {@code GroupByKey} of blocks by task,
 * and a lookup is a side input. The result has what the tasks gave under each of the caller's tags.
 */
public final class RunStages extends PTransform<PBegin, PCollectionTuple> {
  private static final long serialVersionUID = 1L;

  /** One kind of thing that tasks give. */
  public record Yield<T>(TupleTag<T> tag, Coder<T> coder) {
    private PCollection<T> from(PCollectionTuple step) {
      return step.get(tag).setCoder(coder);
    }

    private PCollectionTuple addTo(PCollectionTuple result, List<PCollectionTuple> steps) {
      List<PCollection<T>> parts = steps.stream().map(this::from).toList();
      return result.and(tag, together("All " + tag.getId(), parts));
    }
  }

  private final transient String id;
  private final transient StagePlan plan;
  private final transient List<StageTask> scanTasks;
  private final transient StageWork work;
  private final transient List<Yield<?>> yields;

  /** No other pipeline of this JVM may have the same {@code id}. */
  public RunStages(
      String id, StagePlan plan, List<StageTask> scanTasks, StageWork work, List<Yield<?>> yields) {
    this.id = id;
    this.plan = plan;
    this.scanTasks = scanTasks;
    this.work = work;
    this.yields = yields;
  }

  @Override
  public PCollectionTuple expand(PBegin begin) {
    String runner = begin.getPipeline().getOptions().getRunner().getSimpleName();
    String localShuffle = runner.equals("DirectRunner") && !plan.exchanges().isEmpty() ? id : null;
    List<Integer> taskCounts =
        IntStream.range(0, plan.stages().size()).mapToObj(this::taskCount).toList();
    ListMultimap<Integer, PCollection<KV<Integer, Block>>> shuffled = ArrayListMultimap.create();
    ListMultimap<Integer, PCollection<KV<Integer, Block>>> broadcast = ArrayListMultimap.create();
    List<PCollectionTuple> steps = new ArrayList<>();
    for (int number = 0; number < plan.stages().size(); number++) {
      String name = "Stage " + (number + 1);
      List<PCollectionView<Iterable<KV<Integer, Block>>>> lookups =
          broadcast.containsKey(number)
              ? List.of(
                  together(name + " lookups", broadcast.get(number))
                      .apply(name + " side input", View.asIterable()))
              : List.of();
      StageStep.Wiring wiring =
          new StageStep.Wiring(
              plan,
              number,
              taskCounts,
              localShuffle,
              runner.startsWith("Spark"),
              tags(number, Stage::received, "shuffle"),
              tags(number, Stage::broadcasts, "lookup"),
              lookups,
              work);
      PCollectionTuple step =
          plan.stages().get(number).scans()
              ? begin
                  .apply(name + " tasks", Read.from(new TaskSource(tasksOf(number))))
                  .apply(name, step(new StageStep.Scanning(wiring)))
              : together(name + " blocks", shuffled.get(number))
                  .apply(name + " shuffle", GroupByKey.create())
                  .apply(name, step(new StageStep.Receiving(wiring)));
      Coder<KV<Integer, Block>> coder = KvCoder.of(VarIntCoder.of(), new BlockCoder());
      wiring
          .receivers()
          .forEach((stage, tag) -> shuffled.put(stage, step.get(tag).setCoder(coder)));
      wiring
          .lookupReceivers()
          .forEach((stage, tag) -> broadcast.put(stage, step.get(tag).setCoder(coder)));
      steps.add(step);
    }
    PCollectionTuple result = PCollectionTuple.empty(begin.getPipeline());
    for (Yield<?> each : yields) {
      result = each.addTo(result, steps);
    }
    return result;
  }

  private List<StageTask> tasksOf(int stage) {
    return scanTasks.stream().filter(task -> task.stage() == stage).toList();
  }

  private int taskCount(int number) {
    Stage stage = plan.stages().get(number);
    return stage.scans() ? tasksOf(number).size() : plan.tasksOf(stage);
  }

  /** A tag for each stage that takes, in that way, some exchange that this one sends to. */
  private Map<Integer, TupleTag<KV<Integer, Block>>> tags(
      int sender, Function<Stage, List<Integer>> taken, String way) {
    Map<Integer, TupleTag<KV<Integer, Block>>> tags = new TreeMap<>();
    for (int number = sender + 1; number < plan.stages().size(); number++) {
      if (taken.apply(plan.stages().get(number)).stream()
          .anyMatch(plan.stages().get(sender)::sendsTo)) {
        tags.put(number, new TupleTag<>(way + number));
      }
    }
    return tags;
  }

  @SuppressWarnings("unchecked") // Nothing is given under the main tag as such, only by its name.
  private <T> ParDo.MultiOutput<T, KV<Integer, Block>> step(StageStep<T> function) {
    List<TupleTag<?>> tags = new ArrayList<>(function.wiring.receivers().values());
    tags.addAll(function.wiring.lookupReceivers().values());
    yields.forEach(each -> tags.add(each.tag));
    return ParDo.of(function)
        .withSideInputs(function.wiring.lookups())
        .withOutputTags(
            (TupleTag<KV<Integer, Block>>) tags.get(0),
            TupleTagList.of(tags.subList(1, tags.size())));
  }

  private static <T> PCollection<T> together(String name, List<PCollection<T>> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : PCollectionList.of(parts).apply(name, Flatten.pCollections());
  }
}

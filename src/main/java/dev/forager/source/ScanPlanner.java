package dev.forager.source;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.TaskPacker.Work;
import dev.forager.source.file.Lister;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Gathers the splits of a statement's sources. */
public final class ScanPlanner {
  private ScanPlanner() {}

  /** A plan to read everything of sources that are all folders of files. */
  public static ScanPlan plan(
      List<Source> sources, Settings settings, Configuration configuration, int parallelism) {
    FileSplits files = new FileSplits(new Lister(configuration));
    return plan(
        IntStream.range(0, sources.size())
            .mapToObj(number -> files.list(number, sources.get(number), settings))
            .toList(),
        parallelism);
  }

  /** A plan to read everything. The sources are in the statement's order. */
  public static ScanPlan plan(List<? extends SplitSource> sources, int parallelism) {
    Set<Integer> all = IntStream.range(0, sources.size()).boxed().collect(Collectors.toSet());
    return planPart(sources, all, List.of(), List.of(), parallelism);
  }

  /** A plan to read the sources {@code whole}, and only {@code works} of the others. */
  public static ScanPlan planPart(
      List<? extends SplitSource> sources,
      Set<Integer> whole,
      List<Work> works,
      List<String> alsoUnfinished,
      int parallelism) {
    Stream<String> unfinished =
        sources.stream().flatMap(source -> source.unfinished().stream()).distinct();
    Stream<Work> rest =
        whole.stream().sorted().flatMap(number -> sources.get(number).works().stream());
    return new ScanPlan(
        Stream.concat(works.stream(), rest).toList(),
        Stream.concat(unfinished, alsoUnfinished.stream()).toList(),
        parallelism);
  }
}

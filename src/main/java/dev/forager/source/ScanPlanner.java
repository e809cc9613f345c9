package dev.forager.source;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.TaskPacker.Work;
import dev.forager.source.file.Lister;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Divides the splits of a statement's sources among tasks. A parallelism of 1 gives one task. */
public final class ScanPlanner {
  private ScanPlanner() {}

  /** A plan to read everything of sources that are all folders of files. */
  public static ScanPlan plan(
      List<Source> sources,
      Set<Integer> lookupSources,
      Settings settings,
      Configuration configuration,
      int parallelism) {
    FileSplits files = new FileSplits(new Lister(configuration));
    return plan(
        IntStream.range(0, sources.size())
            .mapToObj(number -> files.list(number, sources.get(number), settings))
            .toList(),
        lookupSources,
        parallelism);
  }

  /** A plan to read everything. The sources are in the statement's order. */
  public static ScanPlan plan(
      List<? extends SplitSource> sources, Set<Integer> lookupSources, int parallelism) {
    List<Work> works =
        IntStream.range(0, sources.size())
            .filter(number -> !lookupSources.contains(number))
            .boxed()
            .flatMap(number -> sources.get(number).works().stream())
            .toList();
    return planPart(sources, lookupSources, works, List.of(), parallelism);
  }

  /** A plan to read the lookup tables, and only {@code works} of the other sources. */
  public static ScanPlan planPart(
      List<? extends SplitSource> sources,
      Set<Integer> lookupSources,
      List<Work> works,
      List<String> alsoUnfinished,
      int parallelism) {
    Stream<String> unfinished =
        sources.stream().flatMap(source -> source.unfinished().stream()).distinct();
    return new ScanPlan(
        TaskPacker.pack(works, parallelism),
        lookupSources.stream()
            .sorted()
            .flatMap(number -> sources.get(number).splits().stream())
            .toList(),
        Stream.concat(unfinished, alsoUnfinished.stream()).toList(),
        works.stream().mapToLong(work -> work.split().bytes()).sum());
  }
}

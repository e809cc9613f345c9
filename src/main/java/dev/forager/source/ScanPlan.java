package dev.forager.source;

import dev.forager.source.TaskPacker.Work;
import java.util.List;
import java.util.Set;

/**
 * What a statement will read.
 *
 * @param works in file order
 * @param unfinished the paths of files that are left for a later load
 * @param parallelism how many tasks can run at once
 */
public record ScanPlan(List<Work> works, List<String> unfinished, int parallelism) {
  public ScanPlan {
    works = List.copyOf(works);
    unfinished = List.copyOf(unfinished);
  }

  /** The work of reading a source, in bytes of plain text. */
  public long weightOf(int source) {
    return works.stream()
        .filter(work -> work.split().source() == source)
        .mapToLong(Work::weight)
        .sum();
  }

  /** The part that reads these sources. */
  public ScanPlan of(Set<Integer> sources) {
    return new ScanPlan(
        works.stream().filter(work -> sources.contains(work.split().source())).toList(),
        unfinished,
        parallelism);
  }

  /** The same input, for so many tasks at once. */
  public ScanPlan among(int tasks) {
    return new ScanPlan(works, unfinished, tasks);
  }

  /** The tasks of a stage that reads all of this; at least one. */
  public List<StageTask> tasks(int stage) {
    return TaskPacker.pack(stage, works, parallelism);
  }
}

package dev.forager.source;

import dev.forager.plan.Split;
import java.util.ArrayList;
import java.util.List;

/** Deals splits out to tasks, in order and in equal shares of work. */
public final class TaskPacker {
  /** Each task writes its own files, so less work than this is not worth another. */
  private static final long SMALLEST_TASK = 4L << 20;

  /** Bounds what a retry repeats, and lets a cluster even out slow workers. */
  private static final long LARGEST_TASK = 384L << 20;

  /** Opening an input and passing on its last, short batch costs about as much as these bytes. */
  private static final long SPLIT_WEIGHT = 8L << 10;

  /** A cut costs two probes, so none is made this near to a file's start or end. */
  private static final long SMALLEST_SLICE = 256L << 10;

  /**
   * A split and the work of reading it, in bytes of plain text.
   *
   * @param divisible whether it may be cut at any position
   */
  public record Work(Split split, long weight, boolean divisible) {}

  private final double share;
  private final List<List<Split>> tasks = new ArrayList<>();
  private double dealt;

  private TaskPacker(long total, int count) {
    share = Math.max(1, total) / (double) count;
    for (int i = 0; i < count; i++) {
      tasks.add(new ArrayList<>());
    }
  }

  static List<StageTask> pack(int stage, List<Work> works, int parallelism) {
    long total = works.stream().mapToLong(work -> work.weight() + SPLIT_WEIGHT).sum();
    TaskPacker packer = new TaskPacker(total, taskCount(total, parallelism));
    works.forEach(packer::deal);
    List<StageTask> packed = new ArrayList<>();
    for (List<Split> splits : packer.tasks) {
      if (!splits.isEmpty()) {
        packed.add(new StageTask(stage, packed.size(), splits));
      }
    }
    return packed.isEmpty() ? List.of(new StageTask(stage, 0, List.of())) : packed;
  }

  private static int taskCount(long total, int parallelism) {
    if (parallelism <= 1) {
      return 1;
    }
    long rounds = 1 + total / (LARGEST_TASK * parallelism);
    return (int) Math.max(1, Math.min(rounds * parallelism, total / SMALLEST_TASK));
  }

  private void deal(Work work) {
    Split split = work.split();
    double weightOfUnit = (work.weight() + SPLIT_WEIGHT) / (double) length(split);
    long from = split.start();
    while (work.divisible()) {
      double boundary = share * (Math.floor((dealt + SMALLEST_SLICE * weightOfUnit) / share) + 1);
      long cut = from + (long) ((boundary - dealt) / weightOfUnit);
      if (cut > split.end() - SMALLEST_SLICE) {
        break;
      }
      add(split.slice(from, cut), weightOfUnit);
      from = cut;
    }
    add(split.slice(from, split.end()), weightOfUnit);
  }

  /** A split goes to the task whose share holds its middle. */
  private void add(Split split, double weightOfUnit) {
    double weight = weightOfUnit * length(split);
    tasks.get((int) Math.min(tasks.size() - 1, (dealt + weight / 2) / share)).add(split);
    dealt += weight;
  }

  private static long length(Split split) {
    return Math.max(1, split.end() - split.start());
  }
}

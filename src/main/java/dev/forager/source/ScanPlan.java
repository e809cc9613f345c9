package dev.forager.source;

import dev.forager.plan.Split;
import java.io.Serializable;
import java.util.List;

/**
 * What a statement will read.
 *
 * @param tasks never empty, and in file order
 * @param lookups the splits of lookup tables, which every task reads whole
 * @param unfinished the paths of files that are left for a later load
 * @param bytes the stored bytes in the tasks' splits
 */
public record ScanPlan(
    List<ScanTask> tasks, List<Split> lookups, List<String> unfinished, long bytes)
    implements Serializable {
  public ScanPlan {
    tasks = List.copyOf(tasks);
    lookups = List.copyOf(lookups);
    unfinished = List.copyOf(unfinished);
  }
}

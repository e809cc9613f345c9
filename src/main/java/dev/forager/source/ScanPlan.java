package dev.forager.source;

import dev.forager.source.file.FileRange;
import java.io.Serializable;
import java.util.List;

/**
 * What a statement will read.
 *
 * @param tasks never empty, and in file order
 * @param lookupRanges the files of lookup tables, which every task reads whole
 * @param unfinished the paths of files that are left for a later load
 * @param bytes the stored bytes in the tasks' ranges
 */
public record ScanPlan(
    List<ScanTask> tasks, List<FileRange> lookupRanges, List<String> unfinished, long bytes)
    implements Serializable {
  public ScanPlan {
    tasks = List.copyOf(tasks);
    lookupRanges = List.copyOf(lookupRanges);
    unfinished = List.copyOf(unfinished);
  }
}

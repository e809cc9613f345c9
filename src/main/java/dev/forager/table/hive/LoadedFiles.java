package dev.forager.table.hive;

import dev.forager.table.Committed;
import java.util.List;

/**
 * What {@code LOAD DATA} did. Both lists are empty if an earlier try had done it already.
 *
 * @param files where the loaded files were
 * @param unfinished files that were left where they are, because they are still being written
 */
public record LoadedFiles(Committed committed, List<String> files, List<String> unfinished) {
  public LoadedFiles {
    files = List.copyOf(files);
    unfinished = List.copyOf(unfinished);
  }
}

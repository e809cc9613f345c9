package dev.forager.sink;

import dev.forager.plan.StagedFile;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What one {@link TableWriter} produced.
 *
 * @param rows the rows in the files
 * @param unwritable the rows left out because the table's format cannot hold them
 * @param overwritten the partitions that got rows which {@link
 *     dev.forager.plan.Target#marksOverwrites} marks
 */
public record WriteResult(
    List<StagedFile> files, long rows, long unwritable, Set<List<String>> overwritten)
    implements Serializable {
  public WriteResult {
    files = List.copyOf(files);
    overwritten = Set.copyOf(overwritten);
  }
}

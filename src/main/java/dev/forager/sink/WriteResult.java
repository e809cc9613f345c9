package dev.forager.sink;

import dev.forager.plan.StagedFile;
import java.io.Serializable;
import java.util.List;

/**
 * What one {@link TableWriter} produced.
 *
 * @param rows the rows in the files
 * @param unwritable the rows left out because the table's format cannot hold them
 */
public record WriteResult(List<StagedFile> files, long rows, long unwritable)
    implements Serializable {
  public WriteResult {
    files = List.copyOf(files);
  }
}

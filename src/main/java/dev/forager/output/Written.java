package dev.forager.output;

import dev.forager.plan.StagedFile;
import java.io.Serializable;
import java.util.List;

/**
 * What one {@link TableWriter} produced.
 *
 * @param rows the rows in the files
 * @param unwritable the rows left out because the table's format cannot hold them
 */
public record Written(List<StagedFile> files, long rows, long unwritable) implements Serializable {
  public Written {
    files = List.copyOf(files);
  }
}

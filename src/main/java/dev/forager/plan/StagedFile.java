package dev.forager.plan;

import java.io.Serializable;
import java.util.List;

/**
 * A finished file that waits for the commit. Its name is unique, and it keeps it in the table.
 *
 * @param partition the values of all partition keys as the metastore holds them; empty if none
 */
public record StagedFile(
    String path, List<String> partition, long rows, long bytes, long rawDataSize)
    implements Serializable {
  public StagedFile {
    partition = List.copyOf(partition);
  }
}

package dev.forager.table;

import java.io.Serializable;
import java.util.List;

/**
 * A change that is in its table. Every retry of one load gets the first one's result.
 *
 * @param partitions the escaped names of the partitions that it changed, sorted
 * @param record the text that the request carried
 * @param replaced what it removed
 */
public record Committed(String loadId, List<String> partitions, String record, Replaced replaced)
    implements CommitOutcome, Serializable {
  public Committed {
    partitions = List.copyOf(partitions);
  }
}

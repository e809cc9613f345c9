package dev.forager.task;

import dev.forager.source.incremental.Increment;
import dev.forager.table.Checkpoint;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far earlier loads had read when an incremental load was planned.
 *
 * @param ledger the text that the targets held under {@code key}; null before the first load
 * @param terms for each insert, the record of its filters and its folder
 * @param detached whether no driver waits to tell the user of files that were held back
 */
public record Bookmark(
    String key,
    @Nullable String ledger,
    Increment increment,
    List<Checkpoint> terms,
    boolean detached)
    implements Serializable {
  public Bookmark {
    terms = List.copyOf(terms);
  }

  List<Checkpoint> checkpoints(int insert, String newLedger) {
    return List.of(new Checkpoint(key, ledger, newLedger), terms.get(insert));
  }
}

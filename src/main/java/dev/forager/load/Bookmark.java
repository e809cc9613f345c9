package dev.forager.load;

import dev.forager.commit.Checkpoint;
import dev.forager.scan.Increment;
import dev.forager.scan.ScanResult;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far earlier loads had read when an incremental load was planned.
 *
 * @param ledger the text that the targets held under {@code key}; null before the first load
 */
public record Bookmark(String key, @Nullable String ledger, Increment increment)
    implements Serializable {
  Checkpoint after(List<ScanResult> scans) {
    return new Checkpoint(key, ledger, increment.ledgerAfter(scans));
  }
}

package dev.forager.source.incremental.ledger;

import dev.forager.source.file.Locations;
import java.io.Serializable;
import java.util.List;

/**
 * A file whose new lines an incremental load leaves unread until its user acts.
 *
 * @param table the source table
 * @param reason whole sentences, with the remedy, and safe to print
 */
public record HeldFile(String table, String path, String reason) implements Serializable {
  /** One sentence on a load that has committed without these files, of which there are some. */
  public static String summary(List<HeldFile> files) {
    int more = files.size() - 1;
    return "Held back %s%s; all other new lines were loaded."
        .formatted(Locations.shown(files.get(0).path), more == 0 ? "" : " and " + more + " more");
  }
}

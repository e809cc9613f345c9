package dev.forager.source.incremental.ledger;

import dev.forager.source.file.InputFile;
import dev.forager.source.lines.LineProbe;
import java.util.List;

/**
 * What an incremental load has listed of one source table, and the rules for it.
 *
 * @param parsing a hash of all that decides whether a line is rejected
 */
public record SourceFiles(
    String table, List<Listed> files, IdlePolicy idlePolicy, OnEdit onEdit, long parsing) {

  /** A file, with the means to read it as its partition declares. */
  public record Listed(InputFile file, LineProbe lines) {}

  /** What a load does with a file that was edited after some of it had been loaded. */
  public enum OnEdit {
    HOLD,
    /** Goes on after the last line that was loaded, if the file still has that. */
    RESUME,
    /** Takes all that the file has now for loaded. */
    SKIP,
    /** Takes it for a new file. */
    RELOAD
  }
}

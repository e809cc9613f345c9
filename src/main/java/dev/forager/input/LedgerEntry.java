package dev.forager.input;

import java.io.Serializable;

/**
 * What has been loaded of one file. Rotation changes a file's name, so the entry belongs to
 * whichever file begins with the loaded bytes.
 *
 * @param table the source table
 * @param file as it was last listed
 * @param seal of that file
 * @param original for a copy, the path of the file that it repeats; otherwise empty
 * @param missingSince the day, counted from 1970, since which no listing held the file; or 0
 */
record LedgerEntry(
    String table,
    InputFile file,
    long seal,
    Head head,
    Prefix loaded,
    State state,
    String original,
    long missingSince)
    implements Serializable {

  enum State {
    /** All of the file was loaded. */
    LOADED,
    /** Its last line waits for a line end. */
    WAITING,
    /** It was not read, because it repeats the beginning of another file. */
    COPY
  }

  /** The checksum of a file's first bytes, to find its entry by. The length is a power of two. */
  record Head(int length, long checksum) implements Serializable {}

  /** A file's first bytes, after decompression. */
  record Prefix(long bytes, long checksum, long lineEnds, boolean midLine) implements Serializable {
    static final Prefix EMPTY = new Prefix(0, 0, 0, false);

    Prefix plus(Extent extent) {
      long length = extent.end() - extent.start();
      return new Prefix(
          bytes + length,
          Checksum.join(checksum, extent.checksum(), length),
          lineEnds + extent.lineEnds(),
          length == 0 ? midLine : extent.midLine());
    }
  }

  LedgerEntry withMissingSince(long day) {
    return new LedgerEntry(table, file, seal, head, loaded, state, original, day);
  }

  LedgerEntry plus(Extent extent) {
    State reached = extent.waiting() ? State.WAITING : State.LOADED;
    return new LedgerEntry(table, file, seal, head, loaded.plus(extent), reached, "", 0);
  }
}

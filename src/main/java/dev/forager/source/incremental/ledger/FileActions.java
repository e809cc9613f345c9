package dev.forager.source.incremental.ledger;

import dev.forager.source.file.InputFile;
import dev.forager.source.file.Resume;
import dev.forager.source.lines.Landmarks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a load is to do with the files of its sources. It is filled on the driver. */
final class FileActions implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * A file to read.
   *
   * @param entry as it is until the file has been read
   * @param listedAs the path in the listing whose partition it belongs to
   * @param landmarks for the entry after that
   * @param whyWaiting why a last line with no line end waits; empty if it does not
   */
  record DueFile(
      LedgerEntry entry, String listedAs, Resume resume, Landmarks landmarks, String whyWaiting)
      implements Serializable {}

  /** Entries that the load leaves as they are here. */
  final ArrayList<LedgerEntry> kept = new ArrayList<>();

  final LinkedHashMap<Ledger.Key, DueFile> readings = new LinkedHashMap<>();

  /** Why the last line of each file that is not read waits. */
  final TreeMap<String, String> waiting = new TreeMap<>();

  final TreeSet<String> waitingForFooter = new TreeSet<>();
  final TreeSet<String> replaced = new TreeSet<>();
  final TreeSet<String> unfinished = new TreeSet<>();
  final ArrayList<HeldFile> held = new ArrayList<>();

  /** Every entry, as it is before any file has been read. */
  Stream<LedgerEntry> entries() {
    return Stream.concat(kept.stream(), readings.values().stream().map(DueFile::entry));
  }

  void keep(LedgerEntry entry) {
    kept.add(entry);
  }

  void read(DueFile reading) {
    readings.put(Ledger.Key.of(reading.entry()), reading);
  }

  void waitForFooter(InputFile file) {
    waitingForFooter.add(file.path());
  }
}

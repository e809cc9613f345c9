package dev.forager.input;

import dev.forager.error.ForagerException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What earlier incremental loads have read, set against the files that are there now. The driver
 * makes it, and the commit step adds what this load read.
 */
public final class Ledger implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A file of one source table. */
  public record Key(String table, String path) implements Serializable {}

  private record Contents(
      List<LedgerEntry> settled,
      Map<Key, LedgerEntry> toRead,
      List<String> unfinished,
      Set<String> tables,
      Stillness stillness)
      implements Serializable {}

  private final Contents contents;

  private Ledger(Contents contents) {
    this.contents = contents;
  }

  /**
   * Works out what is new. Only files that changed since the last load are opened.
   *
   * @param text what {@link #textAfter} gave for the last load; null before the first
   * @param files the files of each source table, none of them empty
   */
  public static Ledger of(
      @Nullable String text,
      Map<String, List<InputFile>> files,
      Configuration configuration,
      Stillness stillness) {
    List<LedgerEntry> before = text == null ? List.of() : LedgerText.read(text);
    List<LedgerEntry> settled = new ArrayList<>();
    Map<Key, LedgerEntry> toRead = new HashMap<>();
    List<String> unfinished = new ArrayList<>();
    before.stream().filter(entry -> !files.containsKey(entry.table())).forEach(settled::add);
    files.forEach(
        (table, listed) -> {
          List<LedgerEntry> entries =
              before.stream().filter(entry -> entry.table().equals(table)).toList();
          var outcome = new Reconciler(table, configuration, stillness).reconcile(entries, listed);
          settled.addAll(outcome.settled());
          outcome.toRead().forEach(entry -> toRead.put(new Key(table, entry.file().path()), entry));
          unfinished.addAll(outcome.unfinished());
        });
    return new Ledger(
        new Contents(settled, toRead, unfinished, Set.copyOf(files.keySet()), stillness));
  }

  /** Where to take the file up, if it has anything new. */
  public Optional<Resume> resume(Key key) {
    return Optional.ofNullable(contents.toRead().get(key))
        .map(
            entry ->
                new Resume(
                    entry.loaded().bytes(),
                    entry.loaded().lineEnds(),
                    entry.loaded().midLine(),
                    entry.seal(),
                    contents.stillness().mayGrow(entry.file())));
  }

  /** Compressed copies that are still being written. */
  public List<String> unfinished() {
    return List.copyOf(contents.unfinished());
  }

  /** The text to store with a load that read these extents, given in any order. */
  public String textAfter(Map<Key, List<Extent>> read) {
    return LedgerText.write(entriesAfter(read));
  }

  /** The paths of the files whose last line still waits after such a load. */
  public List<String> waitingAfter(Map<Key, List<Extent>> read) {
    return entriesAfter(read).stream()
        .filter(entry -> entry.state() == LedgerEntry.State.WAITING && entry.missingSince() == 0)
        .filter(entry -> contents.tables().contains(entry.table()))
        .map(entry -> entry.file().path())
        .sorted()
        .toList();
  }

  private List<LedgerEntry> entriesAfter(Map<Key, List<Extent>> read) {
    List<LedgerEntry> entries = new ArrayList<>(contents.settled());
    contents
        .toRead()
        .forEach((key, entry) -> entries.add(extended(entry, read.getOrDefault(key, List.of()))));
    return entries;
  }

  /** A gap or an overlap would lose or repeat lines, so it must stop the commit. */
  private static LedgerEntry extended(LedgerEntry before, List<Extent> extents) {
    LedgerEntry entry = before;
    boolean whole = !extents.isEmpty();
    for (Extent extent :
        extents.stream().sorted(Comparator.comparingLong(Extent::start)).toList()) {
      whole &= extent.start() == entry.loaded().bytes();
      entry = entry.plus(extent);
    }
    InputFile file = entry.file();
    if (entry.state() == LedgerEntry.State.LOADED && !file.isCompressed()) {
      whole &= entry.loaded().bytes() == file.length();
    }
    if (!whole) {
      throw new ForagerException(
          "Cannot record the load of " + file.shown() + ": its new lines were not each read once.");
    }
    return entry;
  }
}

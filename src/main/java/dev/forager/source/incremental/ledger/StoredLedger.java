package dev.forager.source.incremental.ledger;

import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.LedgerEntry.Sighting;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ledger as the last load left it, and the corrections that it may need before a load. */
public final class StoredLedger {
  private final List<LedgerEntry> entries;

  private StoredLedger(List<LedgerEntry> entries) {
    this.entries = entries;
  }

  /**
   * Reads a ledger of any format.
   *
   * @param text what {@link Ledger#textAfter} gave for the last load; null before the first
   */
  public static StoredLedger of(@Nullable String text) {
    return new StoredLedger(text == null ? List.of() : LedgerText.read(text));
  }

  public Set<String> paths() {
    return entries.stream().map(LedgerEntry::path).collect(Collectors.toSet());
  }

  List<LedgerEntry> entries() {
    return entries;
  }

  /**
   * The ledger for a target that was copied or moved, in which the source's files that went along
   * have their new paths.
   *
   * @param formerHome the target's folder at the last load from this source; null if that did not
   *     record it
   */
  public StoredLedger movedTo(
      String home, @Nullable String formerHome, SourceFiles source, List<String> locations) {
    if (home.equals(formerHome)) {
      return this;
    }
    List<String> listed = source.files().stream().map(file -> file.file().path()).toList();
    List<String> known =
        entries.stream()
            .filter(e -> e.table().equals(source.table()))
            .map(LedgerEntry::path)
            .toList();
    return (formerHome == null
            ? Relocation.inferred(home, listed, known)
            : Relocation.between(formerHome, home, locations))
        .map(move -> with(source.table(), entry -> moved(entry, move)))
        .orElse(this);
  }

  /** The other table under which the ledger has this source's files, if it has none under its. */
  public Optional<String> formerName(SourceFiles source, Set<String> tablesInUse) {
    if (entries.stream().anyMatch(entry -> entry.table().equals(source.table()))) {
      return Optional.empty();
    }
    Set<String> listed =
        source.files().stream().map(file -> file.file().path()).collect(Collectors.toSet());
    // A table that is renamed may take its folder along, and then only the inodes stay.
    Map<Long, InputFile> byInode =
        source.files().stream()
            .map(SourceFiles.Listed::file)
            .collect(Collectors.toMap(InputFile::inode, file -> file, (first, other) -> first));
    Predicate<InputFile> moved =
        known ->
            Optional.ofNullable(byInode.get(known.inode()))
                .filter(file -> file.hasInodeOf(known))
                .isPresent();
    return entries.stream()
        .filter(entry -> entry.state() != State.EMPTY)
        .filter(entry -> listed.contains(entry.path()) || moved.test(entry.sighting().file()))
        .map(LedgerEntry::table)
        .filter(table -> !tablesInUse.contains(table))
        .findFirst();
  }

  public StoredLedger renamed(String formerTable, String table) {
    return with(formerTable, entry -> entry.withTable(table));
  }

  private StoredLedger with(String table, UnaryOperator<LedgerEntry> change) {
    return new StoredLedger(
        entries.stream().map(e -> e.table().equals(table) ? change.apply(e) : e).toList());
  }

  private static LedgerEntry moved(LedgerEntry entry, Relocation move) {
    Sighting was = entry.sighting();
    InputFile file = was.file().at(move.of(entry.path()));
    return entry
        .withSighting(new Sighting(file, was.seal(), was.head(), move.of(was.origin())))
        .withState(
            entry.state(), entry.state() == State.COPY ? move.of(entry.note()) : entry.note());
  }
}

package dev.forager.source.incremental.ledger;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.forager.source.file.ByteProbe;
import dev.forager.source.file.FileLookup;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.LedgerEntry.Absence;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** One source table's entries, and which file of this run has claimed each. */
final class LedgerEntries {
  /** Whether an entry's file is still at its path. */
  enum Presence {
    STILL_THERE,
    LEFT
  }

  /** Long enough for a file that was moved away, or a disk that was not mounted, to come back. */
  private static final int DAYS_KEPT = 30;

  /** Of the files that went before that, the ledger keeps this many: years of daily logs. */
  private static final int OLD_ENTRIES_KEPT = 1000;

  private final List<LedgerEntry> all;
  private final Set<String> listed;
  private final Configuration configuration;
  private final ListMultimap<String, LedgerEntry> byPath;
  private final Supplier<ListMultimap<Long, LedgerEntry>> byInode;
  private final Supplier<ListMultimap<Head, LedgerEntry>> byHead;
  private final IdentityHashMap<LedgerEntry, Candidate> claims = new IdentityHashMap<>();

  LedgerEntries(List<LedgerEntry> all, Set<String> listed, Configuration configuration) {
    this.all = all;
    this.listed = listed;
    this.configuration = configuration;
    byPath = Multimaps.index(all, LedgerEntry::path);
    byInode = Suppliers.memoize(() -> Multimaps.index(all, entry -> entry.file().inode()));
    byHead = Suppliers.memoize(() -> Multimaps.index(all, entry -> entry.sighting().head()));
  }

  List<LedgerEntry> at(String path) {
    return byPath.get(path);
  }

  /** The entry of the file that the last listing had at this path. */
  Optional<LedgerEntry> listedAt(String path) {
    return at(path).stream().filter(LedgerEntry::wasListed).findFirst();
  }

  /** Those with the file's path or its inode's number. */
  Stream<LedgerEntry> near(InputFile file) {
    Stream<LedgerEntry> moved =
        file.inode() == 0 ? Stream.empty() : byInode.get().get(file.inode()).stream();
    return Stream.concat(
        at(file.path()).stream(), moved.filter(entry -> !entry.path().equals(file.path())));
  }

  Stream<LedgerEntry> beginningLike(ByteProbe probe) {
    return probe.heads().stream().flatMap(head -> byHead.get().get(head).stream());
  }

  List<LedgerEntry> all() {
    return all;
  }

  void claim(LedgerEntry entry, Candidate file) {
    claims.put(entry, file);
  }

  /** A file that then proved unreadable has no claim. */
  Optional<Candidate> claimant(LedgerEntry entry) {
    return Optional.ofNullable(claims.get(entry))
        .filter(file -> !(file.finding() instanceof Candidate.Unreadable));
  }

  boolean isFree(LedgerEntry entry) {
    return claimant(entry).isEmpty();
  }

  /**
   * Asks the file system, unless the listing tells. A file in a partition that this statement does
   * not read still owns its entry.
   */
  Presence lookUp(LedgerEntry entry) {
    if (entry.absence().gone() || listed.contains(entry.path())) {
      return Presence.LEFT;
    }
    Optional<InputFile> found = FileLookup.find(entry.path(), configuration);
    return found
            .filter(file -> file.length() >= entry.file().length() && !file.replaces(entry.file()))
            .isPresent()
        ? Presence.STILL_THERE
        : Presence.LEFT;
  }

  /**
   * The entries that no file claimed, as far as they are worth keeping.
   *
   * @param undecided the paths of files that were not judged, whose entries stay as they are
   */
  List<LedgerEntry> leftOver(Set<String> undecided, long today) {
    List<LedgerEntry> kept = new ArrayList<>();
    List<LedgerEntry> old = new ArrayList<>();
    for (LedgerEntry entry : all) {
      if (!isFree(entry)) {
        continue;
      }
      if (undecided.contains(entry.path())) {
        kept.add(entry);
        continue;
      }
      boolean recent = !entry.wasListed() && today - entry.absence().since() <= DAYS_KEPT;
      boolean left = (!recent || isCopy(entry)) && lookUp(entry) == Presence.LEFT;
      // Neither stands for lines that were loaded, so a file that comes back can be judged anew.
      if (entry.isBlank() ? listed.contains(entry.path()) : isCopy(entry) && left) {
        continue;
      }
      if (entry.wasListed()) {
        kept.add(entry.withAbsence(new Absence(today, left)));
      } else if (recent) {
        kept.add(entry);
      } else if (left) {
        old.add(entry.withAbsence(new Absence(entry.absence().since(), true)));
      } else {
        kept.add(entry.withAbsence(new Absence(today, false)));
      }
    }
    old.sort(Comparator.comparingLong((LedgerEntry entry) -> entry.absence().since()).reversed());
    kept.addAll(old.subList(0, Math.min(old.size(), OLD_ENTRIES_KEPT)));
    return kept;
  }

  private static boolean isCopy(LedgerEntry entry) {
    return !entry.isBlank() && entry.state() == State.COPY && !entry.note().isEmpty();
  }
}

package dev.forager.source.incremental.ledger;

import com.google.common.collect.Sets;
import dev.forager.source.codec.CorruptFileException;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.incremental.ledger.Candidate.Continues;
import dev.forager.source.incremental.ledger.LedgerEntries.Presence;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Pairs changed files with the entries that they continue. An entry goes to one file at most, so
 * two files that begin alike are both loaded.
 */
final class Successors {
  /** A log that has only grown is not read from its start at each load, once it is this large. */
  private static final long TRUSTED_BYTES = 64L << 20;

  /** Of two entries that begin a file, the shorter would have the lines between loaded again. */
  private static final Comparator<Pair> BEST_FIRST =
      Comparator.comparingLong((Pair pair) -> -pair.claim().matched().bytes())
          .thenComparing(pair -> pair.claim().evidence())
          .thenComparing(Pair::prolongsLine)
          .thenComparing(pair -> !pair.claim().entry().wasListed())
          .thenComparingLong(pair -> -pair.file().file().modified())
          .thenComparingLong(pair -> -pair.file().file().length());

  private record Pair(Candidate file, Continues claim) {
    /** Half a line begins many files, and one that has nothing more is the likelier. */
    boolean prolongsLine() {
      return claim.matched().midLine() && hasMore(file, claim.entry(), claim.matched());
    }
  }

  private final LedgerEntries entries;
  private final Predicate<LedgerEntry> eligible;

  private Successors(LedgerEntries entries, Predicate<LedgerEntry> eligible) {
    this.entries = entries;
    this.eligible = eligible.and(entries::isFree);
  }

  /** Finds the files that continue loaded ones. */
  static void ofLoaded(LedgerEntries entries, List<Candidate> files) {
    new Successors(entries, entry -> entry.state() != State.COPY && !entry.isBlank()).pair(files);
  }

  /** Finds the copies whose original has gone, after it was loaded beyond their end. */
  static void ofCopies(LedgerEntries entries, List<Candidate> files) {
    new Successors(entries, entry -> entry.state() == State.COPY).pair(files);
  }

  /** Whether the file has bytes after the prefix that it matched. */
  static boolean hasMore(Candidate file, LedgerEntry entry, Prefix matched) {
    if (file.file().isCompressed() && isUntouched(file, entry)) {
      return entry.state() != State.LOADED && entry.state() != State.COPY;
    }
    return file.bytes().hasMoreThan(matched);
  }

  private void pair(List<Candidate> files) {
    List<Pair> pairs = new ArrayList<>();
    for (Candidate file : files) {
      if (file.isNew()) {
        file.inspect(() -> pairs.addAll(possible(file)));
      }
    }
    pairs.sort(BEST_FIRST);
    IdentityHashMap<LedgerEntry, List<Pair>> rivals = new IdentityHashMap<>();
    pairs.forEach(p -> rivals.computeIfAbsent(p.claim().entry(), e -> new ArrayList<>()).add(p));
    for (Pair pair : pairs) {
      if (pair.file().isNew() && entries.isFree(pair.claim().entry())) {
        Pair best = longestCopy(pair, Objects.requireNonNull(rivals.get(pair.claim().entry())));
        entries.claim(best.claim().entry(), best.file());
        best.file().find(best.claim());
      }
    }
  }

  /** Of several copies of a file that has gone, the longest has the lines of all. */
  private static Pair longestCopy(Pair first, List<Pair> rivals) {
    Pair best = first;
    for (Pair rival : rivals) {
      if (!best.claim().evidence().isDirect()
          && !rival.claim().evidence().isDirect()
          && !rival.prolongsLine()
          && rival.file().isNew()
          && !rival.equals(best)) {
        best = readLonger(best, rival);
      }
    }
    return best;
  }

  /** The rival if its file begins with all of the other's and goes on, and else the other. */
  private static Pair readLonger(Pair best, Pair rival) {
    try {
      if (best.file().bytes().asPrefixOf(rival.file().file()).isEmpty()) {
        return best;
      }
      return rival.file().bytes().asPrefixOf(best.file().file()).isEmpty() ? rival : best;
    } catch (CorruptFileException e) {
      // Reading the file that is chosen will report it, if it is that one.
      return best;
    }
  }

  private List<Pair> possible(Candidate file) {
    List<LedgerEntry> near = entries.near(file.file()).filter(eligible).toList();
    for (LedgerEntry entry : near) {
      boolean trusted = isUntouched(file, entry);
      if (!trusted && mayHaveOnlyGrown(file, entry)) {
        long sealThen = file.bytes().sealAt(entry.file().length());
        trusted = sealThen == entry.sighting().seal();
      }
      if (trusted) {
        Optional<Pair> pair = pair(file, entry, entry.prefixes().get(0));
        if (pair.isPresent()) {
          return List.of(pair.get());
        }
      }
    }
    // No other entry can match more than the whole file, and many may begin like it.
    Set<LedgerEntry> possible = Sets.newIdentityHashSet();
    possible.addAll(near);
    List<Pair> pairs =
        verified(file, near, entry -> entry.loaded().bytes() == file.file().length());
    if (!pairs.isEmpty() && !file.file().isCompressed()) {
      return pairs;
    }
    List<LedgerEntry> all = new ArrayList<>(near);
    entries.beginningLike(file.bytes()).filter(eligible).filter(possible::add).forEach(all::add);
    return verified(file, all, entry -> true);
  }

  private List<Pair> verified(
      Candidate file, List<LedgerEntry> possible, Predicate<LedgerEntry> wanted) {
    List<LedgerEntry> chosen =
        possible.stream().filter(wanted).filter(entry -> mayBegin(file, entry)).toList();
    Set<Prefix> found =
        file.bytes().beginnings(chosen.stream().flatMap(e -> e.prefixes().stream()).toList());
    List<Pair> pairs = new ArrayList<>();
    for (LedgerEntry entry : chosen) {
      entry.prefixes().stream()
          .filter(found::contains)
          .filter(p -> p.bytes() > 0 || isKnownAs(file, entry))
          .findFirst()
          .flatMap(matched -> pair(file, entry, matched))
          .ifPresent(pairs::add);
    }
    return pairs;
  }

  /** With nothing loaded there is no beginning to go by, and no name will do in its place. */
  private static boolean isKnownAs(Candidate candidate, LedgerEntry entry) {
    InputFile file = candidate.file();
    boolean isItself =
        file.path().equals(entry.path())
            ? !file.replaces(entry.file())
            : file.hasInodeOf(entry.file());
    return isItself
        && !entry.absence().gone()
        && candidate.bytes().heads().contains(entry.sighting().head());
  }

  /** A head that lies within what was loaded spares the reading of all that. */
  private static boolean mayBegin(Candidate file, LedgerEntry entry) {
    Head head = entry.sighting().head();
    return entry.loaded().bytes() < head.length()
        || head.equals(Head.NONE)
        || file.bytes().heads().contains(head);
  }

  private Optional<Pair> pair(Candidate file, LedgerEntry entry, Prefix matched) {
    boolean hasMore = hasMore(file, entry, matched);
    if (hasMore && entry.state() == State.COPY) {
      return Optional.empty();
    }
    Optional<MatchEvidence> found = MatchEvidence.of(file, entry, matched.bytes(), hasMore);
    if (found.isPresent()
        && !found.get().isDirect()
        && entries.lookUp(entry) == Presence.STILL_THERE) {
      return Optional.empty();
    }
    return found.map(evidence -> new Pair(file, new Continues(entry, matched, evidence)));
  }

  private static boolean isUntouched(Candidate file, LedgerEntry entry) {
    return file.file().hasLengthAndTimeOf(entry.file())
        && !file.file().replaces(entry.file())
        && file.file().isCompressed() == entry.file().isCompressed()
        && file.bytes().seal() == entry.sighting().seal();
  }

  private static boolean mayHaveOnlyGrown(Candidate file, LedgerEntry entry) {
    InputFile before = entry.file();
    return entry.prefixes().get(0).bytes() > TRUSTED_BYTES
        && file.file().length() > before.length()
        && !file.file().replaces(before)
        && !file.file().isCompressed()
        && !before.isCompressed();
  }
}

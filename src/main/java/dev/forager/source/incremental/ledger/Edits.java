package dev.forager.source.incremental.ledger;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.Candidate.Continues;
import dev.forager.source.incremental.ledger.Candidate.Edit;
import dev.forager.source.incremental.ledger.LedgerEntries.Presence;
import dev.forager.source.lines.Landmarks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the files that continue no entry, and yet have the lines of one that they stand in for. */
final class Edits {
  /** The search stops after twice what was loaded and this much more. */
  private static final long SLACK_BYTES = 1 << 20;

  /** Format 1 has no landmarks, and a shorter head than this may be a mere header. */
  private static final int TELLING_HEAD_BYTES = 512;

  private final LedgerEntries entries;
  private final ListMultimap<String, LedgerEntry> leftByName = ArrayListMultimap.create();

  private Edits(LedgerEntries entries) {
    this.entries = entries;
    entries.all().stream()
        .filter(entry -> entry.wasListed() && (entries.isFree(entry) || wentToCopy(entry)))
        .forEach(entry -> leftByName.put(RotatedNames.withoutGeneration(entry.file()), entry));
  }

  static void find(LedgerEntries entries, List<Candidate> files) {
    Edits edits = new Edits(entries);
    files.stream().filter(Candidate::isNew).forEach(file -> file.inspect(() -> edits.check(file)));
  }

  private void check(Candidate file) {
    for (LedgerEntry entry : predecessors(file)) {
      Optional<Landmarks> found =
          entries.isFree(entry) ? ofLost(file, entry) : ofCopied(file, entry);
      if (found.isPresent()) {
        file.find(new Edit(found.get()));
        return;
      }
    }
  }

  /** The last file at its path, its inode, and those that have just left for a name like its. */
  private List<LedgerEntry> predecessors(Candidate candidate) {
    InputFile file = candidate.file();
    Stream<LedgerEntry> atPath =
        entries.at(candidate.origin().isEmpty() ? file.path() : candidate.origin()).stream()
            .max(
                Comparator.comparing(LedgerEntry::wasListed)
                    .thenComparingLong(entry -> entry.file().modified()))
            .stream();
    Stream<LedgerEntry> byInode = entries.near(file).filter(e -> file.hasInodeOf(e.file()));
    Stream<LedgerEntry> byName = lookUpNamesakes(candidate).stream();
    return Stream.of(atPath, byInode.filter(e -> !RotatedNames.areSeries(file, e.file())), byName)
        .flatMap(Function.identity())
        .filter(entry -> !entry.isBlank())
        .distinct()
        .toList();
  }

  private List<LedgerEntry> lookUpNamesakes(Candidate candidate) {
    List<LedgerEntry> left = new ArrayList<>();
    for (RotatedNames.Original original : candidate.originals()) {
      for (LedgerEntry entry : leftByName.get(original.name())) {
        if (RotatedNames.isNear(candidate.file(), entry.file())
            && entries.lookUp(entry) == Presence.LEFT) {
          left.add(entry);
        }
      }
    }
    return left;
  }

  private static Optional<Landmarks> ofLost(Candidate file, LedgerEntry entry) {
    if (entry.landmarks() == null) {
      Head head = entry.sighting().head();
      return Optional.of(Landmarks.NONE)
          .filter(none -> head.length() >= TELLING_HEAD_BYTES)
          .filter(none -> entry.loaded().bytes() > 0 && file.bytes().heads().contains(head));
    }
    Landmarks marks = landmarks(entry);
    Landmarks.Search search = file.lines().find(file.file(), marks, reach(entry));
    return search.isLikely() ? Optional.of(marks) : Optional.empty();
  }

  /**
   * The entry went to a copy, as after {@code sed -i.bak}, and the load reads that to its end. As
   * rotation looks the same, lines that any file of the log would have do not count here.
   */
  private Optional<Landmarks> ofCopied(Candidate file, LedgerEntry entry) {
    Candidate copy = entries.claimant(entry).orElseThrow();
    if (!wentToCopy(entry) || !(copy.finding() instanceof Continues continues)) {
      return Optional.empty();
    }
    boolean hasMore = Successors.hasMore(copy, entry, continues.matched());
    Landmarks marks =
        hasMore || entry.landmarks() == null ? copy.readSurvey().landmarks() : landmarks(entry);
    long reach = Math.max(reach(entry), 2 * copy.file().weight());
    Landmarks.Search search = file.lines().find(file.file(), marks, reach);
    if (!(continues.evidence() == MatchEvidence.BACKUP ? search.isLikely() : search.isSure())) {
      return Optional.empty();
    }
    if (hasMore) {
      // The edited file has the whole of a line that the copy has in part.
      copy.markCut();
    }
    return Optional.of(marks);
  }

  private boolean wentToCopy(LedgerEntry entry) {
    return entries
        .claimant(entry)
        .filter(file -> file.finding() instanceof Continues it && !it.evidence().isDirect())
        .isPresent();
  }

  /** A line that was loaded without its line end comes after the last landmark. */
  private static Landmarks landmarks(LedgerEntry entry) {
    Landmarks landmarks = Objects.requireNonNull(entry.landmarks());
    return entry.loaded().midLine() ? landmarks.withoutEnding() : landmarks;
  }

  private static long reach(LedgerEntry entry) {
    return 2 * entry.loaded().bytes() + SLACK_BYTES;
  }
}

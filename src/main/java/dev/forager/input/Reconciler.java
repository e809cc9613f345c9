package dev.forager.input;

import dev.forager.input.LedgerEntry.Head;
import dev.forager.input.LedgerEntry.Prefix;
import dev.forager.input.LedgerEntry.State;
import dev.forager.input.Probe.Match;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Decides, for one source table, which of the listed files continues which ledger entry. An entry
 * goes to one file at most, so two files that begin alike are both loaded.
 */
final class Reconciler {
  /** Long enough for a file that was moved away, or a disk that was not mounted, to come back. */
  private static final int DAYS_KEPT_MISSING = 30;

  private final String table;
  private final Configuration configuration;
  private final Stillness stillness;
  private final Map<String, InputFile> listed = new LinkedHashMap<>();
  private final Map<InputFile, LedgerEntry> known = new HashMap<>();
  private final Map<Head, List<LedgerEntry>> byHead = new HashMap<>();
  private final Set<LedgerEntry> unclaimed = new LinkedHashSet<>();

  private final List<LedgerEntry> settled = new ArrayList<>();
  private final List<LedgerEntry> toRead = new ArrayList<>();
  private final List<String> unfinished = new ArrayList<>();

  /**
   * @param settled the entries that this load leaves as they are given here
   * @param toRead the files that have something new, each with what was loaded of it before
   * @param unfinished compressed copies that are still being written
   */
  record Outcome(List<LedgerEntry> settled, List<LedgerEntry> toRead, List<String> unfinished) {}

  Reconciler(String table, Configuration configuration, Stillness stillness) {
    this.table = table;
    this.configuration = configuration;
    this.stillness = stillness;
  }

  Outcome reconcile(List<LedgerEntry> entries, Collection<InputFile> files) {
    files.forEach(file -> listed.put(file.path(), file));
    for (LedgerEntry entry : entries) {
      known.put(entry.file(), entry);
      byHead.computeIfAbsent(entry.head(), head -> new ArrayList<>()).add(entry);
      unclaimed.add(entry);
    }
    List<Probe> changed = new ArrayList<>();
    for (InputFile file : listed.values()) {
      if (!keepUnchanged(file)) {
        deferIfBeingCompressed(file, () -> changed.add(new Probe(file, configuration)));
      }
    }
    // The surest evidence goes first: the inode, then an original beside a copy, then the name.
    changed.removeIf(probe -> resume(probe, entry -> isSameInode(probe.file(), entry.file())));
    changed.removeIf(probe -> deferIfBeingCompressed(probe.file(), () -> keepIfCopy(probe)));
    changed.removeIf(probe -> isAtKnownPath(probe) && resume(probe, this::hasLeft));
    changed.removeIf(probe -> resume(probe, this::hasLeft) || keepIfFormerCopy(probe));
    changed.forEach(probe -> toRead.add(probe.entry(table, Prefix.EMPTY, State.LOADED, "")));
    unclaimed.forEach(this::keepMissing);
    return new Outcome(settled, toRead, unfinished);
  }

  private boolean keepUnchanged(InputFile file) {
    LedgerEntry entry = known.get(file);
    if (entry == null || needsAnotherLook(entry)) {
      return false;
    }
    unclaimed.remove(entry);
    settled.add(entry.withMissingSince(0));
    return true;
  }

  /** Once its original has changed, a copy may hold lines that are nowhere else. */
  private boolean needsAnotherLook(LedgerEntry entry) {
    return switch (entry.state()) {
      case LOADED -> false;
      case WAITING -> !stillness.mayGrow(entry.file());
      case COPY -> !entry.original().isEmpty() && !known.containsKey(listed.get(entry.original()));
    };
  }

  private static boolean isSameInode(InputFile file, InputFile before) {
    return file.identity() != 0 && file.identity() == before.identity();
  }

  private boolean isAtKnownPath(Probe probe) {
    return candidates(probe).anyMatch(entry -> entry.file().path().equals(probe.file().path()));
  }

  /** A file in a partition that this statement does not read still owns its entry. */
  private boolean hasLeft(LedgerEntry entry) {
    return listed.containsKey(entry.file().path()) || !isStillThere(entry);
  }

  private boolean isStillThere(LedgerEntry entry) {
    return Listing.find(entry.file().path(), configuration)
        .filter(file -> file.length() >= entry.file().length())
        .isPresent();
  }

  private Stream<LedgerEntry> candidates(Probe probe) {
    return probe.heads().stream()
        .flatMap(head -> byHead.getOrDefault(head, List.of()).stream())
        .filter(unclaimed::contains);
  }

  private boolean resume(Probe probe, Predicate<LedgerEntry> eligible) {
    Optional<Match> match =
        probe.longestMatch(
            candidates(probe)
                .filter(entry -> entry.state() != State.COPY)
                .filter(eligible)
                .toList());
    match.ifPresent(
        found -> {
          unclaimed.remove(found.entry());
          LedgerEntry entry = probe.entry(table, found.entry().loaded(), State.LOADED, "");
          (found.hasMore() ? toRead : settled).add(entry);
        });
    return match.isPresent();
  }

  private boolean keepIfCopy(Probe probe) {
    for (InputFile original : originals(probe.file())) {
      // The copy may have been made after the original was listed, and be the longer of the two.
      InputFile current =
          Listing.find(original.path(), configuration)
              .filter(file -> file.length() >= original.length())
              .orElseThrow(() -> StoredBytes.changed(original));
      Optional<Prefix> whole = probe.asPrefixOf(current);
      if (whole.isPresent()) {
        settled.add(probe.entry(table, whole.get(), State.COPY, original.path()));
        return true;
      }
    }
    return false;
  }

  /** A copy that no entry begins is shorter than what was loaded from its original. */
  private boolean keepIfFormerCopy(Probe probe) {
    Optional<Match> match =
        probe
            .longestMatch(candidates(probe).filter(entry -> entry.state() == State.COPY).toList())
            .filter(found -> !found.hasMore());
    match.ifPresent(
        found -> {
          unclaimed.remove(found.entry());
          settled.add(probe.entry(table, found.entry().loaded(), State.COPY, ""));
        });
    return match.isPresent();
  }

  private List<InputFile> originals(InputFile file) {
    return RotatedNames.possibleOriginals(file).stream()
        .map(listed::get)
        .filter(original -> original != null && !original.isCompressed())
        .toList();
  }

  /** A compressor writes under the final name, so its file looks cut short until it has done. */
  private boolean deferIfBeingCompressed(InputFile file, BooleanSupplier step) {
    try {
      return step.getAsBoolean();
    } catch (Content.CorruptException e) {
      if (stillness.isStill(file) || originals(file).isEmpty()) {
        throw e;
      }
      unfinished.add(file.path());
      return true;
    }
  }

  private void keepMissing(LedgerEntry entry) {
    long today = Duration.between(Instant.EPOCH, stillness.now()).toDays();
    InputFile successor = listed.get(entry.file().path());
    if (entry.file().equals(successor)) {
      // The file has a new entry.
      return;
    }
    if (entry.missingSince() == 0) {
      settled.add(entry.withMissingSince(today));
    } else if (today - entry.missingSince() <= DAYS_KEPT_MISSING) {
      settled.add(entry);
    } else if (successor == null && isStillThere(entry)) {
      settled.add(entry.withMissingSince(today));
    }
  }
}

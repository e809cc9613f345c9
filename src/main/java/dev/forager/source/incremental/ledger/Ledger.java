package dev.forager.source.incremental.ledger;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import dev.forager.error.ForagerException;
import dev.forager.plan.LineCounts;
import dev.forager.source.file.Extent;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.file.Resume;
import dev.forager.source.incremental.ledger.FileActions.DueFile;
import dev.forager.source.incremental.ledger.LedgerEntry.Review;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import dev.forager.source.incremental.ledger.LedgerEntry.Tail;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What earlier incremental loads have read, set against the files that are there now. The driver
 * makes it, and the commit step adds what this load read.
 */
public final class Ledger implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A file of one source table. */
  public record Key(String table, String path) implements Serializable {
    static Key of(LedgerEntry entry) {
      return new Key(entry.table(), entry.path());
    }
  }

  /**
   * A file that has something new.
   *
   * @param listedAs the path in the listing whose partition it belongs to
   */
  public record NewLines(Key listedAs, InputFile file, Resume resume) {}

  /** What the tasks made of a file: its extents in any order, and the counts of their lines. */
  public record Read(List<Extent> extents, LineCounts counts) {}

  private final FileActions actions = new FileActions();
  private final HashMap<String, Long> parsing = new HashMap<>();

  /** Works out what is new. Only files that changed since the last load are opened. */
  public Ledger(StoredLedger stored, List<SourceFiles> sources, Configuration configuration) {
    sources.forEach(source -> parsing.put(source.table(), source.parsing()));
    ListMultimap<String, LedgerEntry> before =
        Multimaps.index(stored.entries(), LedgerEntry::table);
    stored.entries().stream().filter(e -> !parsing.containsKey(e.table())).forEach(actions::keep);
    for (SourceFiles source : sources) {
      new Reconciler(source, before.get(source.table()), configuration).reconcile(actions);
    }
  }

  public List<NewLines> newLines() {
    return actions.readings.values().stream()
        .map(reading -> {
          LedgerEntry entry = reading.entry();
          Key key = new Key(entry.table(), reading.listedAs());
          return new NewLines(key, entry.file(), reading.resume());
        })
        .toList();
  }

  /** Compressed files that are still being written. */
  public List<String> unfinished() {
    return List.copyOf(actions.unfinished);
  }

  public List<String> waitingForFooter() {
    return List.copyOf(actions.waitingForFooter);
  }

  /** The paths whose earlier file was not found, so that it could not be read to its end. */
  public List<String> replaced() {
    return List.copyOf(actions.replaced);
  }

  /** The files that are held back as edited or unreadable. */
  public List<HeldFile> held() {
    return List.copyOf(actions.held);
  }

  /** The files whose rows this load drops, because they had too many rejects. */
  public Set<Key> withheld() {
    return actions.entries().filter(this::isWithheld).map(Key::of).collect(Collectors.toSet());
  }

  /** For each file, the counts of the lines that have been read and are not yet in the table. */
  public Map<Key, LineCounts> unloaded(Map<Key, Read> read) {
    Map<Key, LineCounts> counts = new HashMap<>();
    actions
        .entries()
        .filter(this::isWithheld)
        .forEach(e -> counts.put(Key.of(e), Objects.requireNonNull(e.review()).counts()));
    read.forEach((key, each) -> counts.merge(key, each.counts(), LineCounts::plus));
    return counts;
  }

  /** The text to store with a load that read these files. */
  public String textAfter(Map<Key, Read> read) {
    List<LedgerEntry> entries = new ArrayList<>(actions.kept);
    actions.readings.forEach((key, reading) -> entries.add(after(reading, read.get(key))));
    return LedgerText.write(entries);
  }

  /**
   * The text to store without any rows, so that the next load withholds just these files.
   *
   * @param broken the faults of files that could not be decompressed
   */
  public String textWithholding(Set<Key> withheld, Map<Key, String> broken) {
    return LedgerText.write(
        actions.entries().map(entry -> judged(entry, withheld, broken)).toList());
  }

  /** The paths of the files whose last line still waits after such a load, by the reason. */
  public ListMultimap<String, String> waitingAfter(Map<Key, Read> read) {
    Map<String, String> reasons = new TreeMap<>(actions.waiting);
    actions.readings.forEach((key, reading) -> {
      if (after(reading, read.get(key)).state() == State.WAITING) {
        String reason = reading.whyWaiting();
        reasons.put(key.path(), reason.isEmpty() ? "it has been written in full" : reason);
      }
    });
    return Multimaps.invertFrom(
        Multimaps.forMap(reasons), MultimapBuilder.treeKeys().arrayListValues().build());
  }

  private boolean isWithheld(LedgerEntry entry) {
    return isCurrent(entry) && (entry.state() == State.SUSPECT || entry.state() == State.REJECTED);
  }

  private boolean isCurrent(LedgerEntry entry) {
    return entry.wasListed() && parsing.containsKey(entry.table());
  }

  private LedgerEntry judged(LedgerEntry entry, Set<Key> withheld, Map<Key, String> broken) {
    Key key = Key.of(entry);
    String fault = broken.get(key);
    if (!isCurrent(entry)) {
      return entry;
    } else if (fault != null) {
      return entry.withState(State.BROKEN, fault);
    } else if (withheld.contains(key) == isWithheld(entry)) {
      return entry;
    } else if (isWithheld(entry)) {
      return entry.withState(State.UNREAD, "");
    }
    long rules = Objects.requireNonNull(parsing.get(entry.table()));
    Review none = new Review(entry.loaded(), LineCounts.NONE, rules);
    return entry
        .withState(State.SUSPECT, "")
        .withReview(Objects.requireNonNullElse(entry.review(), none));
  }

  /** A gap or an overlap would lose or repeat lines, so it must stop the commit. */
  private static LedgerEntry after(DueFile reading, @Nullable Read read) {
    LedgerEntry entry = reading.entry();
    InputFile file = entry.file();
    Prefix reached = reading.resume().from();
    boolean whole = true;
    boolean waiting = false;
    List<Extent> extents = new ArrayList<>(read == null ? List.of() : read.extents());
    extents.sort(Comparator.comparingLong(Extent::start));
    for (Extent extent : extents) {
      whole &= extent.start() == reached.bytes();
      reached = reached.plus(extent);
      waiting = extent.waiting();
    }
    if (read == null
        || !whole
        || !(waiting || file.isCompressed() || reached.bytes() == file.length())) {
      throw new ForagerException(
          "Cannot record the load of " + file.shown() + ": its new lines were not each read once.");
    }
    Review review = entry.review();
    if (review != null && reading.resume().withheld()) {
      return entry
          .withState(State.REJECTED, "")
          .withReview(new Review(reached, review.counts().plus(read.counts()), review.parsing()));
    }
    return entry
        .withLoaded(reached, reading.landmarks())
        .withState(waiting ? State.WAITING : State.LOADED, "")
        .withTail(waiting ? entry.tail() : Tail.PLAIN)
        .withReview(null);
  }
}

package dev.forager.source.incremental;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Setting;
import dev.forager.source.account.RejectLimit;
import dev.forager.source.account.RejectPhrases;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanResult.Tracked;
import dev.forager.source.file.Locations;
import dev.forager.source.incremental.ledger.HeldFile;
import dev.forager.source.incremental.ledger.Ledger;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the results of an incremental plan's tasks into the ledger for the next load. */
public final class Increment implements Serializable {

  private static final long serialVersionUID = 1L;
  private static final int NAMED_FILES = 3;

  /** A statement may read one file through several sources or partitions. */
  private record SourcePart(int source, int part) {}

  private record Sources(List<String> tables, Map<String, RejectLimit> limits)
      implements Serializable {}

  private final Ledger ledger;
  private final Sources sources;

  Increment(Ledger ledger, List<String> tableOfSource, Map<String, RejectLimit> limits) {
    this.ledger = ledger;
    this.sources = new Sources(List.copyOf(tableOfSource), Map.copyOf(limits));
  }

  /** The two ways on for a statement that is not the one that the ledger was kept for. */
  public static String remedies(String whatContinuingDoes) {
    return "Run once with %s=true %s, or SET %s to a name of its own to read everything from the start."
        .formatted(Setting.INCREMENTAL_CONTINUE, whatContinuingDoes, Setting.INCREMENTAL_NAME);
  }

  /** Whether the plan holds any file back. */
  public boolean holdsBack() {
    return !ledger.held().isEmpty() || !ledger.withheld().isEmpty();
  }

  /**
   * Present if the load should have held back other files than it did. Their rows lie among the
   * others', so it must store this text alone, and be planned again.
   */
  public Optional<String> correctedLedger(List<ScanResult> results) {
    Map<Ledger.Key, String> broken = new HashMap<>();
    for (ScanResult result : results) {
      result.details().broken().forEach((path, fault) -> broken.put(key(result, path), fault));
    }
    Map<Ledger.Key, LineCounts> unloaded = ledger.unloaded(read(results));
    Set<Ledger.Key> culprits = new HashSet<>();
    sources.limits.forEach((table, limit) ->
        culprits.addAll(
            limit.culprits(
                Maps.filterKeys(
                    unloaded, key -> key.table().equals(table) && !broken.containsKey(key)))));
    return broken.isEmpty() && culprits.equals(ledger.withheld())
        ? Optional.empty()
        : Optional.of(ledger.textWithholding(culprits, broken));
  }

  /** Why a file could not be decompressed, if one could not. */
  public Optional<String> firstFault(List<ScanResult> results) {
    return results.stream().flatMap(r -> r.details().broken().values().stream()).findFirst();
  }

  /**
   * The text to store, atomically with the load's rows. With nothing new it equals the old text,
   * unless files have come, gone or been renamed.
   */
  public String ledgerAfter(List<ScanResult> results) {
    return ledger.textAfter(read(results));
  }

  /** The files that stay held back after the load, by path. */
  public List<HeldFile> held(List<ScanResult> results) {
    Map<Ledger.Key, LineCounts> unloaded = ledger.unloaded(read(results));
    Stream<HeldFile> rejected =
        ledger.withheld().stream()
            .map(key -> heldForRejects(key, unloaded.getOrDefault(key, LineCounts.NONE)));
    return Stream.concat(ledger.held().stream(), rejected)
        .sorted(Comparator.comparing(HeldFile::path))
        .toList();
  }

  /** The tables that may still have lines after the load, which a later statement must keep. */
  public List<String> sourcesNotExhausted(List<ScanResult> results, boolean hasUnfinishedFiles) {
    boolean linesWait =
        hasUnfinishedFiles
            || !ledger.waitingForFooter().isEmpty()
            || !ledger.waitingAfter(read(results)).isEmpty();
    return linesWait
        ? List.copyOf(sources.limits.keySet())
        : held(results).stream().map(HeldFile::table).distinct().toList();
  }

  /** What the load leaves for later, for the user. */
  public List<String> notes(List<ScanResult> results) {
    List<String> notes = new ArrayList<>();
    Multimaps.asMap(ledger.waitingAfter(read(results)))
        .forEach((reason, paths) ->
            notes.add(
                "The last line of %s has no line end yet. It waits until %s."
                    .formatted(named(paths), reason)));
    if (!ledger.waitingForFooter().isEmpty()) {
      notes.add(
          "A file with a footer waits until it is closed and still (%s), or compressed: %s."
              .formatted(Setting.INCREMENTAL_WAIT.key(), named(ledger.waitingForFooter())));
    }
    if (!ledger.replaced().isEmpty()) {
      notes.add(
          "The file that was %s before was not found. If rotation moved it, have the LOCATION cover that place too, or its last lines are missed."
              .formatted(named(ledger.replaced())));
    }
    return notes;
  }

  private HeldFile heldForRejects(Ledger.Key key, LineCounts counts) {
    String rule =
        Objects.requireNonNull(sources.limits.get(key.table()))
            .brokenBy(counts)
            .orElse("with those of the other files, over 100 and over 5%");
    return new HeldFile(
        key.table(),
        key.path(),
        "%s, which is %s. The rejects table has them. Mend the file or its table, and the next run loads it. %s"
            .formatted(RejectLimit.account(counts, "new line"), rule, RejectLimit.remedy()));
  }

  private Map<Ledger.Key, Ledger.Read> read(List<ScanResult> results) {
    Map<Ledger.Key, SourcePart> chosen = new HashMap<>();
    ListMultimap<Ledger.Key, Tracked> pieces = ArrayListMultimap.create();
    for (ScanResult result : results) {
      for (Tracked tracked : result.details().tracked()) {
        Ledger.Key key = key(result, tracked.place().file());
        SourcePart reading = new SourcePart(result.source(), tracked.place().part());
        if (chosen.computeIfAbsent(key, first -> reading).equals(reading)) {
          pieces.put(key, tracked);
        }
      }
    }
    return Maps.toMap(
        pieces.keySet(),
        key ->
            new Ledger.Read(
                pieces.get(key).stream().map(Tracked::extent).toList(),
                pieces.get(key).stream()
                    .map(Tracked::counts)
                    .reduce(LineCounts.NONE, LineCounts::plus)));
  }

  private Ledger.Key key(ScanResult result, String path) {
    return new Ledger.Key(sources.tables.get(result.source()), path);
  }

  private static String named(List<String> paths) {
    String first =
        paths.stream().limit(NAMED_FILES).map(Locations::shown).collect(Collectors.joining(", "));
    return paths.size() <= NAMED_FILES
        ? first
        : first + " and " + RejectPhrases.count(paths.size() - NAMED_FILES, "more file");
  }
}

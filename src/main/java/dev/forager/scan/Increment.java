package dev.forager.scan;

import dev.forager.input.Extent;
import dev.forager.input.Ledger;
import dev.forager.input.Locations;
import dev.forager.input.Stillness;
import dev.forager.scan.ScanResult.Tracked;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Turns the results of an incremental plan's tasks into the ledger for the next load. */
public final class Increment implements Serializable {
  public static final String KEY = "forager.incremental";

  private static final long serialVersionUID = 1L;
  private static final int NAMED_FILES = 3;

  /** A statement may read one file through several sources or partitions. */
  private record Reading(int source, int part) {}

  private record Context(List<String> tables, List<String> waitingForFooter, Stillness stillness)
      implements Serializable {}

  private final Ledger ledger;
  private final Context context;

  Increment(
      Ledger ledger,
      List<String> tableOfSource,
      List<String> waitingForFooter,
      Stillness stillness) {
    this.ledger = ledger;
    this.context =
        new Context(List.copyOf(tableOfSource), List.copyOf(waitingForFooter), stillness);
  }

  /**
   * The text to store, atomically with the load's rows. With nothing new it equals the old text,
   * unless files have come, gone or been renamed.
   */
  public String ledgerAfter(List<ScanResult> results) {
    return ledger.textAfter(extents(results));
  }

  /** What the load leaves for later, for the user. */
  public List<String> notes(List<ScanResult> results) {
    List<String> notes = new ArrayList<>();
    List<String> waiting = ledger.waitingAfter(extents(results));
    if (!waiting.isEmpty()) {
      notes.add(
          "The last line of "
              + named(waiting)
              + " has no line end yet. It waits until the file "
              + context.stillness().condition()
              + ".");
    }
    if (!context.waitingForFooter().isEmpty()) {
      notes.add(
          "A file with a footer waits until it "
              + context.stillness().condition()
              + ": "
              + named(context.waitingForFooter())
              + ".");
    }
    return notes;
  }

  private Map<Ledger.Key, List<Extent>> extents(List<ScanResult> results) {
    Map<Ledger.Key, Reading> chosen = new HashMap<>();
    Map<Ledger.Key, List<Extent>> extents = new HashMap<>();
    for (ScanResult result : results) {
      for (Tracked tracked : result.details().tracked()) {
        var key = new Ledger.Key(context.tables().get(result.source()), tracked.place().file());
        Reading reading = new Reading(result.source(), tracked.place().part());
        if (chosen.computeIfAbsent(key, first -> reading).equals(reading)) {
          extents.computeIfAbsent(key, first -> new ArrayList<>()).add(tracked.extent());
        }
      }
    }
    return extents;
  }

  private static String named(List<String> paths) {
    String first =
        paths.stream().limit(NAMED_FILES).map(Locations::shown).collect(Collectors.joining(", "));
    return paths.size() <= NAMED_FILES
        ? first
        : first + " and " + Notes.count(paths.size() - NAMED_FILES, "more file");
  }
}

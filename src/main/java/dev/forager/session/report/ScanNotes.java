package dev.forager.session.report;

import dev.forager.plan.LineCounts;
import dev.forager.source.file.Locations;
import dev.forager.source.incremental.ledger.HeldFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Sentences about what a statement did not read. */
public final class ScanNotes {
  private static final int FILES_NAMED = 5;

  private ScanNotes() {}

  public static List<String> ofSelect(
      LineCounts counts, List<String> ofSources, List<String> unfinished) {
    List<String> notes = new ArrayList<>();
    if (counts.rejected() > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "%,d of %,d lines were rejected, and gave no row.",
              counts.rejected(),
              counts.lines()));
    }
    notes.addAll(ofSources);
    notes.addAll(ofUnfinished(unfinished));
    return notes;
  }

  /** The report has them all. */
  public static List<String> ofHeld(List<HeldFile> files) {
    return files.stream()
        .limit(FILES_NAMED)
        .map(file -> "Held back " + Locations.shown(file.path()) + ". " + file.reason())
        .toList();
  }

  public static List<String> ofUnfinished(List<String> files) {
    if (files.isEmpty()) {
      return List.of();
    }
    String named =
        files.stream().limit(FILES_NAMED).map(Locations::shown).collect(Collectors.joining(", "));
    String more =
        files.size() > FILES_NAMED ? " and " + (files.size() - FILES_NAMED) + " more" : "";
    return List.of("Left for later, as still being written: " + named + more);
  }
}

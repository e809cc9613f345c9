package dev.forager.task;

import dev.forager.source.incremental.ledger.HeldFile;
import dev.forager.storage.RecordJson;
import dev.forager.table.StagingNotes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * How a load ended. A pipeline has no way to return a value, so the commit step leaves this in the
 * staging folder for the driver.
 *
 * @param notes what the user should know about the input, safe to print
 * @param unfinished the paths of files that were left for a later load
 * @param held the files that an incremental load committed without
 * @param sourcesNotExhausted the tables in which an incremental load left lines for later
 * @param hasRejects whether any were staged, a lookup table's too
 */
public record Outcome(
    List<InsertResult> inserts,
    List<String> notes,
    List<String> unfinished,
    List<HeldFile> held,
    List<String> sourcesNotExhausted,
    boolean hasRejects) {
  private static final String NOTE = "outcome";

  public Outcome {
    inserts = List.copyOf(inserts);
    notes = List.copyOf(notes);
    unfinished = List.copyOf(unfinished);
    held = List.copyOf(held);
    sourcesNotExhausted = List.copyOf(sourcesNotExhausted);
  }

  /** The outcome of a load of whose input nothing is known. */
  public static Outcome of(List<InsertResult> inserts) {
    return new Outcome(inserts, List.of(), List.of(), List.of(), List.of(), false);
  }

  public Outcome withInserts(List<InsertResult> others) {
    return new Outcome(others, notes, unfinished, held, sourcesNotExhausted, hasRejects);
  }

  public Outcome plus(Outcome other) {
    return new Outcome(
        Stream.concat(inserts.stream(), other.inserts.stream()).toList(),
        Stream.concat(notes.stream(), other.notes.stream()).toList(),
        Stream.concat(unfinished.stream(), other.unfinished.stream()).distinct().toList(),
        Stream.concat(held.stream(), other.held.stream()).distinct().toList(),
        Stream.concat(sourcesNotExhausted.stream(), other.sourcesNotExhausted.stream()).toList(),
        hasRejects || other.hasRejects);
  }

  /** Empty if the load did not get as far as its commit step. */
  public static Optional<Outcome> fetch(Load load, Configuration configuration) {
    return StagingNotes.get(load.home(), NOTE, configuration)
        .map(text -> RecordJson.read(text, Outcome.class));
  }

  void leave(Load load, Configuration configuration) {
    StagingNotes.put(load.home(), NOTE, RecordJson.write(this), configuration);
  }

  public Optional<String> firstError() {
    return inserts.stream().map(InsertResult::error).filter(Objects::nonNull).findFirst();
  }
}

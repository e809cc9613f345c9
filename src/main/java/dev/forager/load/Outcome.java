package dev.forager.load;

import dev.forager.commit.Staging;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * How a load ended. A pipeline has no way to return a value, so the commit step leaves this in the
 * staging folder for the driver.
 *
 * @param notes what the user should know about the input, safe to print
 * @param unfinished the paths of files that were left for a later load
 */
public record Outcome(List<InsertResult> inserts, List<String> notes, List<String> unfinished) {
  private static final String NOTE = "outcome";

  public Outcome {
    inserts = List.copyOf(inserts);
    notes = List.copyOf(notes);
    unfinished = List.copyOf(unfinished);
  }

  /** Empty if the load did not get as far as its commit step. */
  public static Optional<Outcome> fetch(Load load, Configuration configuration) {
    return Staging.note(load.home(), NOTE, configuration)
        .map(text -> Json.read(text, Outcome.class));
  }

  void leave(Load load, Configuration configuration) {
    Staging.putNote(load.home(), NOTE, Json.write(this), configuration);
  }

  public Optional<String> firstError() {
    return inserts.stream().map(InsertResult::error).filter(Objects::nonNull).findFirst();
  }
}

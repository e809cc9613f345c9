package dev.forager.session.driver;

import dev.forager.error.ForagerException;
import dev.forager.table.CommitOutcome;
import dev.forager.table.Committed;
import dev.forager.task.InsertResult;
import dev.forager.task.InsertResult.Status;
import dev.forager.task.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the tables say of the inserts that a job gave as failed. A job may fail after its commit,
 * and a user who took that for a failed load would add its rows again. So the table has the last
 * word, once the staging is closed and no commit can follow.
 *
 * @param verdicts by the position of each such insert
 */
record Confirmation(Outcome told, Map<Integer, CommitOutcome> verdicts) {
  static Confirmation of(List<PlannedInsert> inserts, Outcome told) {
    Map<Integer, CommitOutcome> verdicts = new HashMap<>();
    for (int i = 0; i < inserts.size(); i++) {
      InsertResult result = told.inserts().get(i);
      if (result.status() == Status.FAILED) {
        verdicts.put(
            i, verdict(inserts.get(i), new CommitOutcome.Failed(String.valueOf(result.error()))));
      }
    }
    return new Confirmation(told, verdicts);
  }

  private static CommitOutcome verdict(PlannedInsert insert, CommitOutcome.Failed told) {
    if (insert.target().temporary()) {
      return told;
    }
    try {
      Optional<Committed> receipt = insert.table().receipt(insert.loadId());
      return receipt.isPresent() ? receipt.get() : told;
    } catch (ForagerException e) {
      return new CommitOutcome.Unknown(String.valueOf(e.getMessage()));
    }
  }

  /** Whether it is certain that none of those inserts is in its table. */
  boolean allFailed() {
    return verdicts.values().stream().allMatch(CommitOutcome.Failed.class::isInstance);
  }

  Outcome outcome() {
    List<InsertResult> results = new ArrayList<>(told.inserts());
    verdicts.forEach((insert, verdict) -> results.set(insert, results.get(insert).after(verdict)));
    List<String> notes = new ArrayList<>(told.notes());
    if (results.stream().allMatch(result -> result.error() == null)) {
      told.firstError()
          .ifPresent(error -> notes.add("The load is complete, in spite of this: " + error));
    }
    return new Outcome(
        results,
        notes,
        told.unfinished(),
        told.held(),
        told.sourcesNotExhausted(),
        told.hasRejects());
  }
}

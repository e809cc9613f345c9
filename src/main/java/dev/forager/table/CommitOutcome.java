package dev.forager.table;

/** How a commit ended. */
public sealed interface CommitOutcome
    permits Committed, CommitOutcome.Overtaken, CommitOutcome.Failed, CommitOutcome.Unknown {
  /**
   * The plan proved out of date, as after a rival load. Nothing changed, so it can be made anew.
   */
  record Overtaken(String reason) implements CommitOutcome {}

  /** The rows are not in the table, and never will be. */
  record Failed(String reason) implements CommitOutcome {}

  /** The rows may be in the table, or get there once it is settled. Their files must stay. */
  record Unknown(String reason) implements CommitOutcome {}
}

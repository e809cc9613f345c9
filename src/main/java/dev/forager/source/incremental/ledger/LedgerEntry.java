package dev.forager.source.incremental.ledger;

import dev.forager.plan.LineCounts;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.lines.Landmarks;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has been loaded of one file.
 *
 * @param table the source table
 * @param landmarks of the lines that were loaded; null in a ledger of format 1
 * @param note for a copy, the path of its original, until that is loaded beyond it; for a broken
 *     file, the fault
 */
record LedgerEntry(
    String table,
    Sighting sighting,
    Prefix loaded,
    @Nullable Landmarks landmarks,
    State state,
    Tail tail,
    String note,
    @Nullable Review review,
    Absence absence)
    implements Serializable {
  enum State {
    /** All of the file was loaded. */
    LOADED,
    /** Its last line waits for a line end. */
    WAITING,
    /** It has lines that the next load reads. */
    UNREAD,
    /** It was not read, because it repeats the beginning of another file. */
    COPY,
    /** It has no bytes. Its inode will show whether rotation truncates it. */
    EMPTY,
    /** Held back as an edit of a loaded file. Its prefix serves only to know it again. */
    EDITED,
    /** Held back for its rejects, which the next load keeps. */
    SUSPECT,
    /** Held back for its rejects, which have been kept. */
    REJECTED,
    /** Held back, because it cannot be decompressed. */
    BROKEN
  }

  /** What is known of the end of a file that has not been loaded to its end. */
  enum Tail {
    PLAIN,
    /** The file was seen to grow under its present name. */
    GROWING,
    /** The file is a copy whose last line went on in the truncated original. */
    CUT
  }

  /**
   * The file as it was last listed.
   *
   * @param origin if rotation took the file out of the table's location, its path in there
   */
  record Sighting(InputFile file, long seal, Head head, String origin) implements Serializable {}

  /**
   * The lines of a file that were read only for their rejects.
   *
   * @param seen up to where
   * @param parsing a hash of the rules by which they were parsed
   */
  record Review(Prefix seen, LineCounts counts, long parsing) implements Serializable {}

  /**
   * @param since the day, counted from 1970, since which no listing held the file; or 0
   * @param gone false if it is only outside what the statement read
   */
  record Absence(long since, boolean gone) implements Serializable {
    static final Absence NONE = new Absence(0, false);
  }

  static LedgerEntry of(
      String table, Sighting sighting, Prefix loaded, Landmarks landmarks, State state) {
    return new LedgerEntry(
        table, sighting, loaded, landmarks, state, Tail.PLAIN, "", null, Absence.NONE);
  }

  InputFile file() {
    return sighting.file();
  }

  String path() {
    return file().path();
  }

  boolean wasListed() {
    return absence.since() == 0;
  }

  /** Whether the file had no whole line yet, so that its content cannot tell it from another. */
  boolean isBlank() {
    return loaded.bytes() == 0 && (state == State.EMPTY || state == State.WAITING);
  }

  boolean isHeld() {
    return switch (state) {
      case EDITED, SUSPECT, REJECTED, BROKEN -> true;
      case LOADED, WAITING, UNREAD, COPY, EMPTY -> false;
    };
  }

  /** What a file may begin with to be this one, longest first. */
  List<Prefix> prefixes() {
    return review == null ? List.of(loaded) : List.of(review.seen(), loaded);
  }

  LedgerEntry withTable(String other) {
    return new LedgerEntry(other, sighting, loaded, landmarks, state, tail, note, review, absence);
  }

  LedgerEntry withSighting(Sighting other) {
    return new LedgerEntry(table, other, loaded, landmarks, state, tail, note, review, absence);
  }

  LedgerEntry withLoaded(Prefix other, Landmarks ofOther) {
    return new LedgerEntry(table, sighting, other, ofOther, state, tail, note, review, absence);
  }

  LedgerEntry withState(State other, String itsNote) {
    return new LedgerEntry(
        table, sighting, loaded, landmarks, other, tail, itsNote, review, absence);
  }

  LedgerEntry withTail(Tail other) {
    return new LedgerEntry(table, sighting, loaded, landmarks, state, other, note, review, absence);
  }

  LedgerEntry withReview(@Nullable Review other) {
    return new LedgerEntry(table, sighting, loaded, landmarks, state, tail, note, other, absence);
  }

  LedgerEntry withAbsence(Absence other) {
    return new LedgerEntry(table, sighting, loaded, landmarks, state, tail, note, review, other);
  }
}

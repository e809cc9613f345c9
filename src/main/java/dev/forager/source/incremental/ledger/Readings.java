package dev.forager.source.incremental.ledger;

import dev.forager.error.ForagerException;
import dev.forager.plan.Setting;
import dev.forager.source.codec.CorruptFileException;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.file.Resume;
import dev.forager.source.file.Resume.LastLine;
import dev.forager.source.incremental.ledger.Candidate.Continues;
import dev.forager.source.incremental.ledger.Candidate.Copy;
import dev.forager.source.incremental.ledger.Candidate.Edit;
import dev.forager.source.incremental.ledger.Candidate.New;
import dev.forager.source.incremental.ledger.LedgerEntry.Absence;
import dev.forager.source.incremental.ledger.LedgerEntry.Review;
import dev.forager.source.incremental.ledger.LedgerEntry.Sighting;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import dev.forager.source.incremental.ledger.LedgerEntry.Tail;
import dev.forager.source.lines.Landmarks;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Turns what each file was found to be into its entry, and into a reading if it has new lines. */
final class Readings {
  private final SourceFiles source;
  private final LedgerEntries entries;
  private final List<InputFile> listed;
  private final FileActions actions;

  Readings(SourceFiles source, LedgerEntries entries, List<InputFile> listed, FileActions actions) {
    this.source = source;
    this.entries = entries;
    this.listed = listed;
    this.actions = actions;
  }

  void add(Candidate file) {
    Candidate.Finding finding = file.finding();
    if (finding instanceof Continues continues) {
      addContinued(file, continues);
    } else if (finding instanceof New fresh) {
      addNew(file, fresh.start());
    } else if (finding instanceof Copy copy) {
      LedgerEntry entry = entry(file, copy.whole(), file.readSurvey().landmarks().withoutEnding());
      // Without a whole line it says nothing of what was loaded, and is judged anew each time.
      if (!file.readSurvey().landmarks().hashes().isEmpty() || file.bytes().head().isFull()) {
        actions.keep(entry.withState(State.COPY, copy.original()));
      }
    } else if (finding instanceof Edit edit) {
      addEdited(file, entry(file, file.lines().allLines(file.file()), edit.landmarks()));
    }
  }

  /** A compressor or an upload writes under the final name, so a fresh file may yet be whole. */
  void addUnreadable(InputFile file, ForagerException cause) {
    holdUnreadable(file, String.valueOf(cause.getMessage()), cause instanceof CorruptFileException);
  }

  private void holdUnreadable(InputFile file, String reason, boolean corrupt) {
    if (corrupt && !source.idlePolicy().isStill(file)) {
      actions.unfinished.add(file.path());
    } else {
      actions.held.add(new HeldFile(source.table(), file.path(), reason));
    }
  }

  private void addNew(Candidate file, Prefix start) {
    if (file.file().length() > 0) {
      LedgerEntry entry = entry(file, start, Landmarks.NONE);
      Tail tail =
          entries
              .listedAt(entry.path())
              .filter(LedgerEntry::isBlank)
              .map(blank -> tail(file, blank))
              .orElse(entry.tail());
      read(file, entry.withTail(tail));
    } else if (file.file().inode() != 0) {
      Sighting sighting = new Sighting(file.file(), 0, Head.NONE, "");
      actions.keep(LedgerEntry.of(source.table(), sighting, start, Landmarks.NONE, State.EMPTY));
    }
  }

  private LedgerEntry entry(Candidate file, Prefix loaded, Landmarks landmarks) {
    return LedgerEntry.of(source.table(), file.readSighting(), loaded, landmarks, State.UNREAD)
        .withTail(file.isCut() ? Tail.CUT : Tail.PLAIN);
  }

  private void addContinued(Candidate file, Continues continues) {
    LedgerEntry before = continues.entry();
    boolean unchanged = continues.evidence() == MatchEvidence.UNCHANGED;
    boolean hasMore = !unchanged && Successors.hasMore(file, before, continues.matched());
    Sighting was = before.sighting();
    LedgerEntry entry =
        before
            .withSighting(
                unchanged
                    ? new Sighting(file.file(), was.seal(), was.head(), file.origin())
                    : file.readSighting())
            .withAbsence(Absence.NONE)
            .withTail(tail(file, before));
    Review review = before.review();
    if (review != null
        && (review.parsing() != source.parsing() || !review.seen().equals(continues.matched()))) {
      // The file has been mended, or the table has, so its lines are judged anew.
      read(file, entry.withReview(null).withState(State.UNREAD, ""));
      return;
    }
    switch (before.state()) {
      case EMPTY -> actions.keep(entry);
      case COPY -> actions.keep(unchanged ? entry : settled(file, entry).withState(State.COPY, ""));
      case EDITED -> addEdited(file, entry);
      case SUSPECT, UNREAD -> read(file, entry);
      case REJECTED -> {
        if (hasMore) {
          read(file, entry);
        } else {
          actions.keep(entry);
        }
      }
      case BROKEN -> {
        if (unchanged) {
          actions.keep(entry);
          holdUnreadable(file.file(), entry.note(), true);
        } else {
          read(file, entry.withState(State.UNREAD, ""));
        }
      }
      case LOADED, WAITING -> addLoaded(file, entry, unchanged, hasMore);
    }
  }

  private void addLoaded(Candidate file, LedgerEntry entry, boolean unchanged, boolean hasMore) {
    if (unchanged && entry.state() == State.WAITING) {
      whyWaiting(entry)
          .ifPresentOrElse(
              reason -> {
                actions.keep(entry);
                actions.waiting.put(entry.path(), reason);
              },
              () -> read(file, entry));
    } else if (hasMore) {
      read(file, entry.withState(State.UNREAD, ""));
    } else {
      actions.keep(unchanged ? entry : settled(file, entry).withState(State.LOADED, ""));
    }
  }

  /** Those that it has may tell more than the start of a compressed file does. */
  private static LedgerEntry settled(Candidate file, LedgerEntry entry) {
    Landmarks landmarks = entry.landmarks();
    return entry
        .withLoaded(entry.loaded(), landmarks == null ? file.readSurvey().landmarks() : landmarks)
        .withTail(Tail.PLAIN);
  }

  private static Tail tail(Candidate file, LedgerEntry before) {
    if (file.isCut() || (before.tail() == Tail.CUT && !file.isNew())) {
      return Tail.CUT;
    }
    InputFile now = file.file();
    boolean grew = now.length() > before.file().length() || before.tail() == Tail.GROWING;
    return grew && now.path().equals(before.path()) && !now.replaces(before.file())
        ? Tail.GROWING
        : Tail.PLAIN;
  }

  private void addEdited(Candidate file, LedgerEntry entry) {
    Landmarks landmarks = Objects.requireNonNull(entry.landmarks());
    Optional<Prefix> from =
        switch (source.onEdit()) {
          case HOLD -> Optional.empty();
          case RESUME -> file.lines().upTo(file.file(), landmarks);
          case SKIP -> Optional.of(file.lines().allLines(file.file()));
          case RELOAD -> Optional.of(Prefix.EMPTY);
        };
    if (from.isPresent()) {
      read(file, entry(file, from.get(), landmarks).withTail(entry.tail()));
      return;
    }
    actions.keep(entry.withState(State.EDITED, ""));
    boolean resumable = landmarks.ending() > 0 && source.onEdit() == SourceFiles.OnEdit.HOLD;
    String reason =
        resumable
            ? "It was edited after some of its lines had been loaded. To go on after the last of those, run once with "
                + Setting.INCREMENTAL_EDITED
                + "=resume. Or put it back as it was, or choose skip to take all that it has now for loaded, or reload to load all of it."
            : "It was edited after some of its lines had been loaded, and the last of those cannot be found in it. Put it back as it was, or run once with "
                + Setting.INCREMENTAL_EDITED
                + "=skip to take all that it has now for loaded, or with reload to load all of it.";
    actions.held.add(new HeldFile(source.table(), entry.path(), reason));
  }

  private void read(Candidate file, LedgerEntry entry) {
    Review review = entry.review();
    boolean withheld = review != null && entry.isHeld();
    Optional<String> waiting = Optional.empty();
    LastLine lastLine = entry.tail() == Tail.CUT ? LastLine.IS_CUT : LastLine.IS_WHOLE;
    if (file.readSurvey().unended()) {
      waiting = whyWaiting(entry);
      lastLine = waiting.isPresent() ? LastLine.WAITS : lastLine;
    }
    Resume resume =
        new Resume(
            review != null && withheld ? review.seen() : entry.loaded(),
            entry.sighting().seal(),
            lastLine,
            review == null ? 0 : review.seen().bytes(),
            withheld);
    actions.read(
        new FileActions.DueFile(
            entry, file.listedAs(), resume, file.readSurvey().landmarks(), waiting.orElse("")));
  }

  private Optional<String> whyWaiting(LedgerEntry entry) {
    InputFile file = entry.file();
    if (file.isCompressed() || entry.tail() == Tail.CUT) {
      return Optional.empty();
    }
    boolean growing =
        entry.tail() == Tail.GROWING
            && !(RotatedNames.isDated(file)
                && listed.stream().anyMatch(other -> RotatedNames.isSucceededBy(file, other)));
    return source.idlePolicy().whyWaiting(file, growing);
  }
}

package dev.forager.source.incremental.ledger;

import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.Candidate.Continues;
import dev.forager.source.incremental.ledger.Candidate.Unreadable;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Works out, for one source table, what each listed file is to the entries of the ledger. Steps
 * that read files alternate with those that decide, so that a file which the listing shows to be
 * unchanged is never opened.
 */
final class Reconciler {
  private final SourceFiles source;
  private final Configuration configuration;
  private final Map<String, InputFile> listed = new HashMap<>();
  private final LedgerEntries entries;

  Reconciler(SourceFiles source, List<LedgerEntry> before, Configuration configuration) {
    this.source = source;
    this.configuration = configuration;
    source.files().forEach(file -> listed.put(file.file().path(), file.file()));
    this.entries = new LedgerEntries(before, listed.keySet(), configuration);
  }

  void reconcile(FileActions actions) {
    List<Candidate> all = candidates();
    all.forEach(this::claimUnchanged);
    Set<String> undecided = awaitFooters(all, actions);
    all.removeIf(file -> undecided.contains(file.file().path()));
    judge(all);
    Readings readings = new Readings(source, entries, List.copyOf(listed.values()), actions);
    for (Candidate file : all) {
      file.inspect(() -> readings.add(file));
      if (file.finding() instanceof Unreadable unreadable) {
        undecided.add(file.file().path());
        readings.addUnreadable(file.file(), unreadable.cause());
      }
    }
    all.stream()
        .filter(this::hidesLostFile)
        .forEach(file -> actions.replaced.add(file.file().path()));
    entries.leftOver(undecided, source.idlePolicy().today()).forEach(actions::keep);
  }

  /** One for each path, since partitions may share a folder. */
  private List<Candidate> candidates() {
    Map<String, Candidate> byPath = new LinkedHashMap<>();
    for (SourceFiles.Listed each : source.files()) {
      byPath.putIfAbsent(
          each.file().path(), new Candidate(each.file(), each.lines(), configuration));
    }
    return new ArrayList<>(byPath.values());
  }

  /** Asks whether each changed file with a footer is still being written, and gives those paths. */
  private Set<String> awaitFooters(List<Candidate> all, FileActions actions) {
    Set<String> waiting = new HashSet<>();
    for (Candidate file : changed(all)) {
      if (file.lines().hasFooter() && source.idlePolicy().mayGrow(file.file())) {
        waiting.add(file.file().path());
        actions.waitForFooter(file.file());
      }
    }
    return waiting;
  }

  /** Each step sees only the files that those before it left as new. */
  private void judge(List<Candidate> all) {
    RotatedAway outside = new RotatedAway(entries, all, configuration);
    outside.candidates().forEach(this::claimUnchanged);
    List<Candidate> possible = Stream.concat(all.stream(), outside.candidates().stream()).toList();
    changed(all).forEach(file -> file.inspect(file::readSurvey));
    Copies.findBeingCompressed(changed(possible), possible, configuration);
    changed(possible).forEach(file -> file.inspect(file::readBytes));
    Successors.ofLoaded(entries, changed(possible));
    all.addAll(outside.followed());
    List<Candidate> changed = changed(all);
    Copies.find(entries, changed, all, configuration);
    Successors.ofCopies(entries, changed);
    all.forEach(this::dropFormerCopy);
    if (source.onEdit() != SourceFiles.OnEdit.RELOAD) {
      Edits.find(entries, changed);
    }
    all.stream().filter(Candidate::isPlainCopy).forEach(Candidate::readSurvey);
    new Truncations(entries, source.idlePolicy(), configuration).find(all);
  }

  /** Whether a new file stands where one was that may have grown, and is nowhere to be found. */
  private boolean hidesLostFile(Candidate file) {
    return file.isNew()
        && file.origin().isEmpty()
        && entries
            .listedAt(file.file().path())
            .filter(entry -> !entry.isBlank() && entry.state() != State.COPY)
            .filter(entries::isFree)
            .isPresent();
  }

  /** A copy that has been judged anew gets a new entry. */
  private void dropFormerCopy(Candidate file) {
    if (!file.isNew()
        && !(file.finding() instanceof Continues it && it.evidence() == MatchEvidence.UNCHANGED)) {
      entries
          .near(file.file())
          .filter(entry -> entry.state() == State.COPY && entries.isFree(entry))
          .filter(entry -> !file.file().replaces(entry.file()))
          .forEach(entry -> entries.claim(entry, file));
    }
  }

  private static List<Candidate> changed(List<Candidate> files) {
    return files.stream().filter(file -> file.isNew() && file.file().length() > 0).toList();
  }

  private void claimUnchanged(Candidate file) {
    for (LedgerEntry entry : entries.at(file.file().path())) {
      if (isUnchanged(file.file(), entry) && entries.isFree(entry) && !isCopyInDoubt(entry)) {
        entries.claim(entry, file);
        file.find(new Continues(entry, entry.prefixes().get(0), MatchEvidence.UNCHANGED));
        return;
      }
    }
  }

  /** An entry without landmarks gets them now, as if its file had changed. */
  private static boolean isUnchanged(@Nullable InputFile file, LedgerEntry entry) {
    return file != null
        && entry.landmarks() != null
        && file.hasLengthAndTimeOf(entry.file())
        && !file.replaces(entry.file());
  }

  /** Once its original has changed, a copy may hold lines that are nowhere else. */
  private boolean isCopyInDoubt(LedgerEntry entry) {
    return entry.state() == State.COPY
        && !entry.note().isEmpty()
        && entries
            .listedAt(entry.note())
            .filter(original -> isUnchanged(listed.get(entry.note()), original))
            .isEmpty();
  }
}

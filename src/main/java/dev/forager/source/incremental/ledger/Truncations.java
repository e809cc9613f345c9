package dev.forager.source.incremental.ledger;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.forager.source.file.ChangedFileException;
import dev.forager.source.file.FileLookup;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.incremental.ledger.Candidate.Edit;
import dev.forager.source.incremental.ledger.Candidate.New;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Follows a log that was copied and truncated under its writer. A line that was half written at
 * that moment lies in two files, and bytes between the halves may be lost, so neither is a row.
 */
final class Truncations {
  /** Compressors keep a file's time only to the second. */
  static final long TIME_SLACK_MILLIS = 1000;

  private final LedgerEntries entries;
  private final IdlePolicy idlePolicy;
  private final Configuration configuration;

  /** The files that no entry is for, by the logs of which they may be generations. */
  private final ListMultimap<String, Candidate> unknown = ArrayListMultimap.create();

  Truncations(LedgerEntries entries, IdlePolicy idlePolicy, Configuration configuration) {
    this.entries = entries;
    this.idlePolicy = idlePolicy;
    this.configuration = configuration;
  }

  void find(List<Candidate> files) {
    for (Candidate file : files) {
      if ((file.isNew() || file.finding() instanceof Edit || file.isCopyOfHalfALine())
          && file.file().length() > 0) {
        file.originals().stream()
            .filter(original -> !original.backup())
            .forEach(original -> unknown.put(original.name(), file));
      }
    }
    for (Candidate log : files) {
      entries
          .listedAt(log.file().path())
          .filter(entry -> log.isNew() && (log.file().hasInodeOf(entry.file()) || wasEdited(log)))
          .ifPresent(entry -> follow(log, entry));
    }
  }

  /** An edit gave the log another inode, so how it was rotated since is not known. */
  private boolean wasEdited(Candidate log) {
    return unknown.get(log.file().name()).stream().anyMatch(copy -> copy.finding() instanceof Edit);
  }

  private void follow(Candidate log, LedgerEntry entry) {
    boolean midLine = entry.isBlank() && entry.loaded().midLine();
    for (Candidate copy : copies(log.file(), entry)) {
      boolean before = midLine;
      begin(copy, before);
      copy.inspect(() -> markIfCut(copy, before));
      midLine = copy.isCut();
    }
    begin(log, midLine);
  }

  /** Oldest first. A name such as {@code a-2.log} may also be another log's. */
  private List<Candidate> copies(InputFile log, LedgerEntry entry) {
    Optional<Candidate> first = entries.claimant(entry).filter(copy -> !copy.isCut());
    Stream<Candidate> later =
        unknown.get(log.name()).stream()
            .filter(copy -> RotatedNames.isNear(copy.file(), log))
            .filter(copy ->
                copy.file().name().startsWith(log.name())
                    || first
                        .filter(it -> RotatedNames.areSeries(it.file(), copy.file()))
                        .isPresent())
            .filter(copy -> copy.file().modified() >= entry.file().modified() - TIME_SLACK_MILLIS)
            .sorted(Comparator.comparingLong(copy -> copy.file().modified()));
    List<Candidate> copies = new ArrayList<>(Stream.concat(first.stream(), later).toList());
    // Half a line begins many files. It is a copy of today's log only if no generation followed it.
    while (!copies.isEmpty() && copies.get(copies.size() - 1).isCopyOfHalfALine()) {
      copies.remove(copies.size() - 1);
    }
    copies.stream()
        .filter(Candidate::isCopyOfHalfALine)
        .forEach(copy -> copy.find(new New(Prefix.EMPTY)));
    return copies;
  }

  private void markIfCut(Candidate copy, boolean beginsMidLine) {
    InputFile file = copy.file();
    if (idlePolicy.hasWriter(file)) {
      return;
    }
    if (FileLookup.find(file.path(), configuration).filter(file::hasLengthAndTimeOf).isEmpty()) {
      // It was listed while it was being copied.
      throw new ChangedFileException(file);
    }
    if (copy.readBytes().head().equals(Head.NONE)
        ? beginsMidLine
        : copy.lines().endsMidLine(file)) {
      copy.markCut();
    }
  }

  private static void begin(Candidate file, boolean midLine) {
    if (file.isNew()) {
      file.inspect(() -> file.find(new New(file.lines().hole(file.file()).withMidLine(midLine))));
    }
  }
}

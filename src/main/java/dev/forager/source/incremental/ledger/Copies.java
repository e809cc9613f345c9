package dev.forager.source.incremental.ledger;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import dev.forager.source.file.FileLookup;
import dev.forager.source.file.Head;
import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.Candidate.Continues;
import dev.forager.source.incremental.ledger.Candidate.Copy;
import dev.forager.source.incremental.ledger.Candidate.Unreadable;
import dev.forager.source.incremental.ledger.RotatedNames.Original;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Finds the files that only repeat the beginning of another, and are named as its copies are. */
final class Copies {
  private record Name(Candidate file, InputFile as) {
    boolean wasRotated() {
      return !file.file().equals(as);
    }
  }

  private final List<Candidate> all;
  private final LedgerEntries entries;
  private final Configuration configuration;

  /** Files by their names, and by those that they had at the last load. */
  private final ListMultimap<String, Name> byName = ArrayListMultimap.create();

  /** Files by the logs of which they are generations or backups. */
  private final ListMultimap<String, Candidate> families = ArrayListMultimap.create();

  private Copies(List<Candidate> all, LedgerEntries entries, Configuration configuration) {
    this.all = all;
    this.entries = entries;
    this.configuration = configuration;
    for (Candidate file : all) {
      byName.put(file.file().name(), new Name(file, file.file()));
      if (file.finding() instanceof Continues continues
          && !continues.entry().path().equals(file.file().path())) {
        InputFile before = continues.entry().file();
        byName.put(before.name(), new Name(file, before));
      }
    }
  }

  /** A compressor writes under the final name, and its file must not stand in for its input. */
  static void findBeingCompressed(
      List<Candidate> files, List<Candidate> all, Configuration configuration) {
    Map<String, Candidate> byPath = Maps.uniqueIndex(all, file -> file.file().path());
    for (Candidate file : files) {
      InputFile packed = file.file();
      Candidate input = byPath.get(packed.folder() + RotatedNames.plainName(packed));
      if (file.isNew() && packed.isCompressed() && input != null && input.file().length() > 0) {
        file.inspect(() -> compare(file, input, configuration));
      }
    }
  }

  static void find(
      LedgerEntries entries,
      List<Candidate> files,
      List<Candidate> all,
      Configuration configuration) {
    if (files.stream().anyMatch(Candidate::isNew)) {
      Copies copies = new Copies(all, entries, configuration);
      List<Candidate> named =
          files.stream().filter(f -> !RotatedNames.isNumberedPart(f.file())).toList();
      named.stream().filter(Candidate::isNew).forEach(f -> f.inspect(() -> copies.ofOriginal(f)));
      named.stream().filter(Candidate::isNew).forEach(f -> f.inspect(() -> copies.ofSibling(f)));
    }
  }

  private void ofOriginal(Candidate file) {
    for (Original original : file.originals()) {
      for (Name other : byName.get(original.name())) {
        if (file.isNew()) {
          compareIfAlike(file, original, other);
        }
      }
    }
  }

  /** Each generation of a log may begin with the same few lines. */
  private boolean isOwnGeneration(Candidate candidate, Name other) {
    InputFile file = candidate.file();
    boolean wasTheLog =
        entries.at(other.as().path()).stream().anyMatch(entry -> file.hasInodeOf(entry.file()));
    boolean isLater = other.wasRotated() && file.modified() > other.file().file().modified();
    return (wasTheLog && file.born() != 0) || isLater;
  }

  private void compareIfAlike(Candidate file, Original original, Name other) {
    boolean isLong = file.bytes().head().isFull();
    if (!RotatedNames.isNear(file.file(), other.as())) {
      if (isLong
          && beginsLike(other.file(), file)
          && !RotatedNames.areSeries(file.file().folder(), other.as().folder())) {
        compare(file, other.file(), configuration);
      }
    } else if (isLong || original.backup()) {
      compare(file, other.file(), configuration);
    } else if (!isOwnGeneration(file, other)) {
      // Less than a line, beside a log that was rotated, is the start of a later generation.
      if (!other.wasRotated() || !file.readSurvey().landmarks().hashes().isEmpty()) {
        compare(file, other.file(), configuration);
      }
    }
  }

  /** The original may have been rotated before any load saw the two side by side. */
  private void ofSibling(Candidate file) {
    for (Original original : file.originals()) {
      boolean isLog =
          byName.get(original.name()).stream()
              .anyMatch(log -> RotatedNames.isNear(file.file(), log.as()));
      isLog |= !entries.at(file.file().folder() + original.name()).isEmpty();
      boolean isGeneration = isLog && file.bytes().head().isFull();
      if (original.backup() || isGeneration) {
        for (Candidate other : family(original.name())) {
          if (file.isNew()
              && !(other.finding() instanceof Copy)
              && (RotatedNames.isNear(other.file(), file.file())
                  || RotatedNames.isNear(file.file(), other.file()))
              && beginsLike(other, file)
              && (isGeneration || !RotatedNames.areSeries(file.file(), other.file()))) {
            compare(file, other, configuration);
          }
        }
      }
    }
  }

  private List<Candidate> family(String log) {
    if (families.isEmpty()) {
      all.forEach(
          file -> file.originals().forEach(original -> families.put(original.name(), file)));
    }
    return families.get(log);
  }

  /** False only if that is clear without reading more of either. */
  private static boolean beginsLike(Candidate other, Candidate file) {
    Head head = file.bytes().head();
    if (other.finding() instanceof Continues continues
        && continues.evidence() == MatchEvidence.UNCHANGED) {
      return !head.isFull() || head.equals(continues.entry().sighting().head());
    }
    return isReadable(other) && other.bytes().heads().contains(head);
  }

  private static boolean isReadable(Candidate file) {
    return file.file().length() > 0 && !(file.finding() instanceof Unreadable);
  }

  private static void compare(Candidate file, Candidate original, Configuration configuration) {
    if (file.equals(original) || !isReadable(original)) {
      return;
    }
    // The copy may have been made after the original was listed, and be the longer of the two.
    InputFile listed = original.file();
    InputFile current =
        FileLookup.find(listed.path(), configuration)
            .filter(now -> now.length() >= listed.length() && !now.replaces(listed))
            .orElse(listed);
    file.readBytes()
        .asPrefixOf(current)
        .ifPresent(whole -> file.find(new Copy(whole, listed.path())));
  }
}

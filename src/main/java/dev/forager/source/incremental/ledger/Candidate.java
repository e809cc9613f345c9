package dev.forager.source.incremental.ledger;

import dev.forager.error.ForagerException;
import dev.forager.source.codec.CorruptFileException;
import dev.forager.source.file.ByteProbe;
import dev.forager.source.file.ChangedFileException;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.incremental.ledger.LedgerEntry.Sighting;
import dev.forager.source.incremental.ledger.RotatedNames.Original;
import dev.forager.source.lines.Landmarks;
import dev.forager.source.lines.LineProbe;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A file of this run, with what has been found out about it. It is opened only when need be. */
final class Candidate {
  /** What the file turned out to be. */
  sealed interface Finding {}

  /** It has no line that a load has taken, unless a later step finds otherwise. */
  record New(Prefix start) implements Finding {}

  /** It is the entry's file, and begins with that prefix of the entry's. */
  record Continues(LedgerEntry entry, Prefix matched, MatchEvidence sign) implements Finding {}

  /** All of it begins another file. */
  record Copy(Prefix whole, String original) implements Finding {}

  /** It has lines that were loaded, but does not begin with all of them. */
  record Edit(Landmarks landmarks) implements Finding {}

  /** It cannot be judged in this run. */
  record Unreadable(ForagerException cause) implements Finding {}

  private final InputFile file;
  private final String origin;
  private final String listedAs;
  private final LineProbe lines;
  private final Configuration configuration;

  private Finding finding = new New(Prefix.EMPTY);
  private boolean cut;
  private boolean formerTarget;
  private @Nullable ByteProbe bytes;
  private LineProbe.@Nullable Survey survey;
  private @Nullable List<Original> originals;

  Candidate(InputFile file, LineProbe lines, Configuration configuration) {
    this(file, "", file.path(), lines, configuration);
  }

  private Candidate(
      InputFile file,
      String origin,
      String listedAs,
      LineProbe lines,
      Configuration configuration) {
    this.listedAs = listedAs;
    this.file = file;
    this.origin = origin;
    this.lines = lines;
    this.configuration = configuration;
  }

  /** A file of this one's partition, which rotation took from a path to outside the location. */
  Candidate outside(InputFile other, String from) {
    return new Candidate(other, from, file.path(), lines, configuration);
  }

  /** The path in the listing whose partition the file belongs to. */
  String listedAs() {
    return listedAs;
  }

  /** Whether the link at its origin may have led to it before. */
  boolean isFormerTarget() {
    return formerTarget;
  }

  void markFormerTarget() {
    formerTarget = true;
  }

  InputFile file() {
    return file;
  }

  String origin() {
    return origin;
  }

  LineProbe lines() {
    return lines;
  }

  Finding finding() {
    return finding;
  }

  void find(Finding found) {
    finding = found;
  }

  boolean isNew() {
    return finding instanceof New;
  }

  /** The copy that a compressor is making of a listed file is none of these. */
  boolean isCopyOfHalfALine() {
    return finding instanceof Copy copy
        && !copy.original().equals(file.folder() + RotatedNames.plainName(file))
        && survey().landmarks().hashes().isEmpty();
  }

  boolean isCut() {
    return cut;
  }

  void markCut() {
    cut = true;
  }

  /** Runs a step that reads the file. A fault of the file's own holds back this file alone. */
  void inspect(Runnable step) {
    try {
      step.run();
    } catch (ChangedFileException e) {
      throw e;
    } catch (ForagerException e) {
      finding = new Unreadable(e);
    }
  }

  ByteProbe bytes() {
    if (bytes == null) {
      bytes = new ByteProbe(file, configuration);
    }
    return bytes;
  }

  LineProbe.Survey survey() {
    if (survey == null) {
      survey = lines.survey(file);
    }
    return survey;
  }

  /** Whether this file begins with all of the other, and is longer. */
  boolean goesBeyond(Candidate other) {
    try {
      return other.bytes().asPrefixOf(file).isPresent() && bytes().asPrefixOf(other.file).isEmpty();
    } catch (CorruptFileException e) {
      // Reading the file that is chosen will report it, if it is that one.
      return false;
    }
  }

  Sighting sighting() {
    return new Sighting(file, bytes().seal(), bytes().head(), origin);
  }

  List<Original> originals() {
    if (originals == null) {
      originals = RotatedNames.originals(file);
    }
    return originals;
  }

  /** How this file's name derives from the given one, if it does. */
  Optional<Original> derivedFrom(String name) {
    return originals().stream().filter(original -> original.name().equals(name)).findFirst();
  }
}

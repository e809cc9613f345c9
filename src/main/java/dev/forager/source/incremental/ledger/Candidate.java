package dev.forager.source.incremental.ledger;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.error.ForagerException;
import dev.forager.source.file.ByteProbe;
import dev.forager.source.file.ChangedFileException;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.incremental.ledger.LedgerEntry.Sighting;
import dev.forager.source.incremental.ledger.RotatedNames.Original;
import dev.forager.source.lines.Landmarks;
import dev.forager.source.lines.LineProbe;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A file of this run, with what has been found out about it. Only the methods named {@code read...}
 * open it, each once at most; the others answer from what those have read.
 */
final class Candidate {
  /** What the file turned out to be. */
  sealed interface Finding {}

  /** It has no line that a load has taken, unless a later step finds otherwise. */
  record New(Prefix start) implements Finding {}

  /** It is the entry's file, and begins with that prefix of the entry's. */
  record Continues(LedgerEntry entry, Prefix matched, MatchEvidence evidence) implements Finding {}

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
  boolean isPlainCopy() {
    return finding instanceof Copy copy
        && !copy.original().equals(file.folder() + RotatedNames.plainName(file));
  }

  /** Such a copy must have been surveyed. */
  boolean isCopyOfHalfALine() {
    return isPlainCopy() && Objects.requireNonNull(survey).landmarks().hashes().isEmpty();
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

  @CanIgnoreReturnValue
  ByteProbe readBytes() {
    if (bytes == null) {
      bytes = new ByteProbe(file, configuration);
    }
    return bytes;
  }

  ByteProbe bytes() {
    return Objects.requireNonNull(bytes, "the file has not been read");
  }

  @CanIgnoreReturnValue
  LineProbe.Survey readSurvey() {
    if (survey == null) {
      survey = lines.survey(file);
    }
    return survey;
  }

  Sighting readSighting() {
    ByteProbe probe = readBytes();
    return new Sighting(file, probe.seal(), probe.head(), origin);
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

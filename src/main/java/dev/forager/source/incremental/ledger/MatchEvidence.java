package dev.forager.source.incremental.ledger;

import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.RotatedNames.Original;
import java.util.Optional;

/**
 * Why a file that begins with all that was loaded of another is taken for it, surest first. The
 * beginning alone will not do, because unrelated files often start with the same few lines.
 */
enum MatchEvidence {
  /** The listing shows no change. */
  UNCHANGED,
  /** It has the same path, and is not known to be another inode. */
  PATH,
  /** It has the same inode under another name. */
  INODE,
  /** It took the other's path, and the common beginning is long. */
  REWRITTEN,
  /** Its name is one that rotation gives the other. */
  ROTATED,
  /** It took the other's path, as a file that an editor or rsync saves does. */
  REPLACED,
  /** Its name is one that a backup of the other gets. */
  BACKUP,
  /**
   * The common beginning is long, or it is the whole of both and their names or times are equal.
   */
  CONTENT;

  /** Two files seldom share this many bytes by chance. */
  static final long LONG_BYTES = 4096;

  /**
   * @param bytes the length of the common beginning
   * @param hasMore whether the file goes on after it
   */
  static Optional<MatchEvidence> of(
      Candidate candidate, LedgerEntry entry, long bytes, boolean hasMore) {
    InputFile file = candidate.file();
    InputFile before = entry.file();
    boolean isLong = bytes >= LONG_BYTES;
    if (file.path().equals(before.path())) {
      boolean gone = entry.absence().gone();
      if (file.hasInodeOf(before) || !(gone || file.replaces(before))) {
        return Optional.of(PATH);
      }
      return isLong ? Optional.of(REWRITTEN) : Optional.of(REPLACED).filter(s -> !gone || !hasMore);
    }
    Optional<MatchEvidence> name = ofName(candidate, before);
    if (name.equals(Optional.of(BACKUP))) {
      return name;
    }
    Optional<MatchEvidence> other =
        name.or(() -> Optional.of(CONTENT).filter(s -> isAlike(file, entry, isLong, hasMore)));
    // Without a time of birth, the inode's number may have passed to a new file.
    boolean sure = file.born() != 0 || file.hasLengthAndTimeOf(before) || other.isPresent();
    return file.hasInodeOf(before) && sure ? Optional.of(INODE) : other;
  }

  private static boolean isAlike(
      InputFile file, LedgerEntry entry, boolean isLong, boolean hasMore) {
    InputFile before = entry.file();
    if (RotatedNames.areSeries(file, before)) {
      // Rotation may renumber a file, but it neither redates it nor adds to it.
      return !hasMore
          && file.folder().equals(before.folder())
          && !RotatedNames.differInDate(file, before)
          && (isLong || file.modified() == before.modified());
    }
    boolean justMoved =
        entry.wasListed() && RotatedNames.plainName(file).equals(RotatedNames.plainName(before));
    return isLong || (!hasMore && (justMoved || file.modified() == before.modified()));
  }

  /** Whether the file itself, and not its name or content, tells that it is the entry's. */
  boolean isDirect() {
    return this != ROTATED && this != BACKUP && this != CONTENT;
  }

  static Optional<MatchEvidence> ofName(Candidate candidate, InputFile before) {
    InputFile file = candidate.file();
    if (!RotatedNames.isNear(file, before)
        && RotatedNames.areSeries(file.folder(), before.folder())) {
      return Optional.empty();
    }
    String plain = RotatedNames.plainName(before);
    if ((before.isCompressed() && file.name().equals(plain))
        || (candidate.isFormerTarget() && candidate.origin().equals(before.path()))) {
      return Optional.of(ROTATED);
    }
    return candidate
        .derivedFrom(plain)
        .or(() -> candidate.derivedFrom(RotatedNames.withoutGeneration(before)))
        .map(Original::backup)
        .map(backup -> backup ? BACKUP : ROTATED);
  }
}

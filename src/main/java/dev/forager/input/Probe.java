package dev.forager.input;

import dev.forager.input.LedgerEntry.Head;
import dev.forager.input.LedgerEntry.Prefix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** A file that is new or has changed, and the questions that tell which file it used to be. */
final class Probe {
  private static final int CHUNK_BYTES = 64 << 10;

  /** A log that has only grown is not read from its start at each load, once it is this large. */
  private static final long TRUSTED_BYTES = 64L << 20;

  private final InputFile file;
  private final Configuration configuration;
  private final long seal;
  private final List<Head> heads = new ArrayList<>();

  /** An entry whose loaded bytes begin this file, and whether more follows them. */
  record Match(LedgerEntry entry, boolean hasMore) {}

  Probe(InputFile file, Configuration configuration) {
    this.file = file;
    this.configuration = configuration;
    try (Content content = new Content(file, configuration)) {
      seal = Seal.of(content.stored(), file.length());
      for (int length = Integer.highestOneBit(content.head().length); length > 0; length /= 2) {
        heads.add(new Head(length, Checksum.of(content.head(), length)));
      }
    }
  }

  InputFile file() {
    return file;
  }

  /** Longest first. An entry for an earlier, shorter state of the file holds one of them. */
  List<Head> heads() {
    return heads;
  }

  LedgerEntry entry(String table, Prefix loaded, LedgerEntry.State state, String original) {
    Head head = heads.isEmpty() ? new Head(0, 0) : heads.get(0);
    return new LedgerEntry(table, file, seal, head, loaded, state, original, 0);
  }

  /** Of the entries whose loaded bytes begin this file, the one with the most. */
  Optional<Match> longestMatch(List<LedgerEntry> candidates) {
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    try (Content content = new Content(file, configuration)) {
      for (LedgerEntry entry : candidates) {
        if (hasOnlyGrown(entry, content)) {
          return Optional.of(new Match(entry, file.length() > entry.loaded().bytes()));
        }
      }
      return verify(candidates, content);
    }
  }

  private boolean hasOnlyGrown(LedgerEntry entry, Content content) {
    InputFile before = entry.file();
    boolean same =
        file.identity() == 0
            ? file.path().equals(before.path())
            : file.identity() == before.identity();
    boolean untouched = file.length() == before.length() && file.modified() == before.modified();
    return same
        && entry.loaded().bytes() > TRUSTED_BYTES
        && !file.isCompressed()
        && !before.isCompressed()
        && (untouched || file.length() > before.length())
        && Seal.of(content.stored(), before.length()) == entry.seal();
  }

  /** One pass serves all candidates, which matters when many files begin with the same header. */
  private Optional<Match> verify(List<LedgerEntry> candidates, Content content) {
    List<LedgerEntry> byLength =
        candidates.stream()
            .filter(entry -> file.isCompressed() || entry.loaded().bytes() <= file.length())
            .sorted(Comparator.comparingLong(entry -> entry.loaded().bytes()))
            .toList();
    byte[] chunk = chunk();
    Checksum checksum = new Checksum();
    long position = 0;
    LedgerEntry longest = null;
    for (LedgerEntry entry : byLength) {
      for (int count = 0; count >= 0 && position < entry.loaded().bytes(); ) {
        count =
            content.read(chunk, 0, (int) Math.min(chunk.length, entry.loaded().bytes() - position));
        checksum.add(chunk, 0, Math.max(count, 0));
        position += Math.max(count, 0);
      }
      if (position == entry.loaded().bytes() && checksum.value() == entry.loaded().checksum()) {
        longest = entry;
      }
    }
    if (longest == null) {
      return Optional.empty();
    }
    boolean hasMore = position > longest.loaded().bytes() || content.read(chunk, 0, 1) > 0;
    return Optional.of(new Match(longest, hasMore));
  }

  /** All of this file, if the other file begins with it. */
  Optional<Prefix> asPrefixOf(InputFile other) {
    if (!file.isCompressed() && file.length() > other.length()) {
      return Optional.empty();
    }
    byte[] ours = chunk();
    byte[] theirs = chunk();
    Checksum checksum = new Checksum();
    long length = 0;
    try (Content content = new Content(file, configuration);
        Content original = new Content(other, configuration)) {
      for (int count; (count = content.read(ours, 0, ours.length)) > 0; length += count) {
        if (original.read(theirs, 0, count) < count
            || !Arrays.equals(ours, 0, count, theirs, 0, count)) {
          return Optional.empty();
        }
        checksum.add(ours, 0, count);
      }
    }
    return Optional.of(new Prefix(length, checksum.value(), 0, false));
  }

  private byte[] chunk() {
    return new byte[(int) Math.min(CHUNK_BYTES, file.weight())];
  }
}

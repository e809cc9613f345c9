package dev.forager.source.file;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** A file that is new or has changed, and what its bytes tell of which file it used to be. */
public final class ByteProbe {
  private static final int CHUNK_BYTES = 64 << 10;

  private final InputFile file;
  private final Configuration configuration;
  private final long seal;
  private final List<Head> heads = new ArrayList<>();

  /** How long the content is at least, as far as it was read. */
  private long known;

  public ByteProbe(InputFile file, Configuration configuration) {
    this.file = file;
    this.configuration = configuration;
    try (FileContent content = new FileContent(file, configuration)) {
      seal = Seal.of(content.stored(), file.length());
      for (int length = Integer.highestOneBit(content.head().length); length > 0; length /= 2) {
        heads.add(new Head(length, Checksum.of(content.head(), length)));
      }
      known = file.isCompressed() ? content.head().length : file.length();
    }
  }

  public long seal() {
    return seal;
  }

  public Head head() {
    return heads.isEmpty() ? Head.NONE : heads.get(0);
  }

  /** Longest first. An earlier, shorter state of the file had one of them. */
  public List<Head> heads() {
    return heads;
  }

  /** The seal that the file had when it was this long, if it has only grown since. */
  public long sealAt(long length) {
    try (StoredBytes stored = StoredBytes.open(file, configuration)) {
      return Seal.of(stored, length);
    }
  }

  /** Those of the prefixes that begin the file, found in one pass. */
  public Set<Prefix> beginnings(Collection<Prefix> prefixes) {
    List<Prefix> byLength =
        prefixes.stream()
            .filter(prefix -> file.isCompressed() || prefix.bytes() <= file.length())
            .sorted(Comparator.comparingLong(Prefix::bytes))
            .toList();
    Set<Prefix> found = new HashSet<>();
    if (byLength.isEmpty()) {
      return found;
    }
    byte[] chunk = chunk();
    Checksum checksum = new Checksum();
    long position = 0;
    try (FileContent content = new FileContent(file, configuration)) {
      for (Prefix prefix : byLength) {
        for (int count = 0; count >= 0 && position < prefix.bytes(); ) {
          count = content.read(chunk, 0, (int) Math.min(chunk.length, prefix.bytes() - position));
          checksum.add(chunk, 0, Math.max(count, 0));
          position += Math.max(count, 0);
        }
        if (position == prefix.bytes() && checksum.value() == prefix.checksum()) {
          found.add(prefix);
        }
      }
      known = Math.max(known, position + Math.max(0, content.read(chunk, 0, 1)));
    }
    return found;
  }

  /** For one of the {@link #beginnings}, or any prefix of a file that is not compressed. */
  public boolean hasMoreThan(Prefix beginning) {
    return known > beginning.bytes();
  }

  /** All of this file, if the other file begins with it. */
  public Optional<Prefix> asPrefixOf(InputFile other) {
    if (!other.isCompressed() && known > other.length()) {
      return Optional.empty();
    }
    byte[] ours = chunk();
    byte[] theirs = chunk();
    Checksum checksum = new Checksum();
    long length = 0;
    try (FileContent content = new FileContent(file, configuration);
        FileContent original = new FileContent(other, configuration)) {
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
    return new byte[(int) Math.min(CHUNK_BYTES, file.weight() + 1)];
  }
}

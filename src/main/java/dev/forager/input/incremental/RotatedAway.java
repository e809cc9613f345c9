package dev.forager.input.incremental;

import com.google.common.collect.Maps;
import dev.forager.input.FileLookup;
import dev.forager.input.InputFile;
import dev.forager.input.incremental.Candidate.Continues;
import dev.forager.input.incremental.LedgerEntry.State;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Follows a log that rotation took out of the table's location, as when that is {@code *.log} or a
 * link. The lines that it got after the last load would otherwise be lost.
 */
final class RotatedAway {
  private final Entries entries;
  private final Map<String, Candidate> listed;
  private final Set<Long> listedInodes = new HashSet<>();
  private final Configuration configuration;
  private final Map<String, List<InputFile>> folders = new HashMap<>();
  private final Map<String, Candidate> found = new LinkedHashMap<>();

  private RotatedAway(Entries entries, List<Candidate> all, Configuration configuration) {
    this.entries = entries;
    this.listed = Maps.uniqueIndex(all, file -> file.file().path());
    this.configuration = configuration;
    all.forEach(file -> listedInodes.add(file.file().inode()));
    listedInodes.remove(0L);
  }

  /** The files outside the listing that continue an entry, and the generations after them. */
  static List<Candidate> find(
      Entries entries, List<Candidate> all, Predicate<Candidate> unchanged, Configuration conf) {
    List<LedgerEntry> left = entries.all().stream().filter(e -> mayHaveLeft(e, entries)).toList();
    if (left.isEmpty()) {
      return List.of();
    }
    RotatedAway search = new RotatedAway(entries, all, conf);
    left.forEach(search::addBeside);
    List<Candidate> files = List.copyOf(search.found.values());
    List<Candidate> changed = files.stream().filter(unchanged.negate()).toList();
    List<Candidate> known = Stream.concat(all.stream(), files.stream()).toList();
    Copies.findBeingCompressed(changed, known, conf);
    Successors.ofLoaded(entries, changed);
    List<Candidate> followed =
        files.stream().filter(f -> f.finding() instanceof Continues).toList();
    return Stream.concat(
            followed.stream(),
            files.stream().filter(file -> file.isNew() && isLater(file, followed, left)))
        .toList();
  }

  private static boolean mayHaveLeft(LedgerEntry entry, Entries entries) {
    return entries.isFree(entry)
        && entry.state() != State.COPY
        && (entry.wasListed() || entries.listedAt(entry.path()).isEmpty());
  }

  private void addBeside(LedgerEntry entry) {
    String origin = entry.sighting().origin();
    Candidate log = listed.get(origin.isEmpty() ? entry.path() : origin);
    if (log == null) {
      return;
    }
    InputFile target = log.file().at(FileLookup.target(log.file().path()));
    for (InputFile home : List.of(entry.file(), target)) {
      for (InputFile file :
          folders.computeIfAbsent(
              home.folder(), folder -> FileLookup.beside(home.path(), configuration))) {
        Candidate other = log.rotatedTo(file);
        boolean isRotated =
            other
                .derivedFrom(home.name())
                .or(() -> other.derivedFrom(log.file().name()))
                .filter(original -> !original.backup())
                .isPresent();
        // A file that is held back stays out when its user renames it to that end.
        if (file.length() > 0
            && !listed.containsKey(file.path())
            && !listedInodes.contains(file.inode())
            && (isRotated || (file.hasInodeOf(entry.file()) && !entry.isHeld()))) {
          found.putIfAbsent(file.inode() == 0 ? file.path() : "inode " + file.inode(), other);
        }
      }
    }
  }

  /**
   * Whether the log was rotated to this file since the last load. A name such as {@code a-2.log}
   * may also be another log's, so it must end as only a generation's does, or be like one's.
   */
  private static boolean isLater(Candidate file, List<Candidate> followed, List<LedgerEntry> left) {
    String log = file.origin().substring(file.origin().lastIndexOf('/') + 1);
    boolean isGeneration =
        file.file().name().startsWith(log)
            || followed.stream()
                .filter(other -> other.derivedFrom(log).isPresent())
                .anyMatch(other -> RotatedNames.areSeries(file.file(), other.file()));
    OptionalLong lastSeen = newest(left, entry -> entry.path().equals(file.origin()));
    if (lastSeen.isEmpty()) {
      lastSeen = newest(left, entry -> entry.sighting().origin().equals(file.origin()));
    }
    return isGeneration && file.file().modified() > lastSeen.orElse(Long.MAX_VALUE);
  }

  private static OptionalLong newest(List<LedgerEntry> entries, Predicate<LedgerEntry> wanted) {
    return entries.stream().filter(wanted).mapToLong(entry -> entry.file().modified()).max();
  }
}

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
import java.util.Objects;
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
  private final List<LedgerEntry> changed;
  private final Map<String, List<InputFile>> unlistedByFolder = new HashMap<>();
  private final Map<String, Candidate> found = new LinkedHashMap<>();

  /** Looks beside the files whose entries no unchanged file has claimed. */
  RotatedAway(Entries entries, List<Candidate> all, Configuration configuration) {
    this.entries = entries;
    this.listed = Maps.uniqueIndex(all, file -> file.file().path());
    this.configuration = configuration;
    all.forEach(file -> listedInodes.add(file.file().inode()));
    listedInodes.remove(0L);
    changed = entries.all().stream().filter(this::mayHaveLeft).toList();
    changed.forEach(this::addBeside);
  }

  /** The files outside the listing that may continue an entry. */
  List<Candidate> candidates() {
    return List.copyOf(found.values());
  }

  /** Once entries have been claimed: the candidates that did, and the generations after them. */
  List<Candidate> followed() {
    List<Candidate> continued =
        found.values().stream().filter(file -> file.finding() instanceof Continues).toList();
    Stream<Candidate> later =
        found.values().stream().filter(file -> file.isNew() && isLater(file, continued));
    return Stream.concat(continued.stream(), later).toList();
  }

  private boolean mayHaveLeft(LedgerEntry entry) {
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
      for (InputFile file : unlistedByFolder.computeIfAbsent(home.folder(), f -> unlisted(home))) {
        Candidate other = log.rotatedTo(file);
        boolean isRotated =
            other
                .derivedFrom(home.name())
                .or(() -> other.derivedFrom(log.file().name()))
                .filter(original -> !original.backup())
                .isPresent();
        // A file that is held back stays out when its user renames it to that end.
        if (isRotated || (file.hasInodeOf(entry.file()) && !entry.isHeld())) {
          found.putIfAbsent(file.inode() == 0 ? file.path() : "inode " + file.inode(), other);
        }
      }
    }
  }

  private List<InputFile> unlisted(InputFile neighbour) {
    return FileLookup.beside(neighbour.path(), path -> !listed.containsKey(path), configuration)
        .stream()
        .filter(file -> file.length() > 0 && !listedInodes.contains(file.inode()))
        .toList();
  }

  /**
   * Whether the log was rotated to this file since the last load. A name such as {@code a-2.log}
   * may also be another log's, so it must end as only a generation's does, or be like one's.
   */
  private boolean isLater(Candidate file, List<Candidate> continued) {
    Candidate log = Objects.requireNonNull(listed.get(file.origin()));
    String name = log.file().name();
    boolean isGeneration =
        file.file().name().startsWith(name)
            || continued.stream()
                .filter(other -> other.derivedFrom(name).isPresent())
                .anyMatch(other -> RotatedNames.areSeries(file.file(), other.file()));
    OptionalLong lastSeen = newest(entry -> entry.path().equals(file.origin()));
    if (lastSeen.isEmpty()) {
      lastSeen = newest(entry -> entry.sighting().origin().equals(file.origin()));
    }
    return log.isNew() && isGeneration && file.file().modified() > lastSeen.orElse(Long.MAX_VALUE);
  }

  private OptionalLong newest(Predicate<LedgerEntry> wanted) {
    return changed.stream().filter(wanted).mapToLong(entry -> entry.file().modified()).max();
  }
}

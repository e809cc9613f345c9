package dev.forager.source.incremental.ledger;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.source.file.FileLookup;
import dev.forager.source.file.InputFile;
import dev.forager.source.incremental.ledger.Candidate.Continues;
import dev.forager.source.incremental.ledger.Candidate.Unreadable;
import dev.forager.source.incremental.ledger.LedgerEntry.State;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Follows a log that rotation took out of the table's location, as when that is {@code *.log} or a
 * link. The lines that it got after the last load would otherwise be lost.
 */
final class RotatedAway {
  /** The files of a folder that the listing does not have. */
  private static final class Unlisted {
    final Map<String, InputFile> byPath = new HashMap<>();
    final Map<Long, InputFile> byInode = new HashMap<>();
    final ListMultimap<String, InputFile> byLog = ArrayListMultimap.create();
  }

  private final LedgerEntries entries;
  private final Map<String, Candidate> listed;
  private final Map<String, Candidate> anyInFolder = new HashMap<>();
  private final Set<Long> listedInodes = new HashSet<>();
  private final Configuration configuration;
  private final Map<String, Unlisted> folders = new HashMap<>();

  /** When a load last saw the file at each path, and the last that was rotated from each. */
  private final Map<String, Long> seenAt = new HashMap<>();

  private final Map<String, Long> seenFrom = new HashMap<>();
  private final Map<String, Candidate> found = new LinkedHashMap<>();
  private final ListMultimap<Candidate, LedgerEntry> soughtFor = ArrayListMultimap.create();

  /** Looks beside the files whose entries no unchanged file has claimed. */
  RotatedAway(LedgerEntries entries, List<Candidate> all, Configuration configuration) {
    this.entries = entries;
    this.listed = Maps.uniqueIndex(all, file -> file.file().path());
    this.configuration = configuration;
    for (Candidate file : all) {
      listedInodes.add(file.file().inode());
      anyInFolder.putIfAbsent(file.file().folder(), file);
    }
    listedInodes.remove(0L);
    for (LedgerEntry entry : entries.all()) {
      if (entries.isFree(entry) && entry.state() != State.COPY) {
        seenAt.merge(entry.path(), entry.file().modified(), Math::max);
        seenFrom.merge(entry.sighting().origin(), entry.file().modified(), Math::max);
        seek(entry);
      }
    }
  }

  /** The files outside the listing that may continue an entry. */
  List<Candidate> candidates() {
    return List.copyOf(found.values());
  }

  /** Once entries have been claimed: the candidates that belong to the table. */
  List<Candidate> followed() {
    List<Candidate> continued =
        found.values().stream().filter(file -> file.finding() instanceof Continues).toList();
    Stream<Candidate> others =
        found.values().stream()
            .filter(file -> file.isNew() ? isLater(file, continued) : mayBeSought(file));
    return Stream.concat(continued.stream(), others).toList();
  }

  private void seek(LedgerEntry entry) {
    InputFile before = entry.file();
    String origin = entry.sighting().origin();
    Candidate own = listed.get(logOf(entry));
    // Where the log's path is free, any file of its folder tells its partition.
    Candidate log = own != null ? own : anyInFolder.get(before.folder());
    if (log == null) {
      return;
    }
    Unlisted beside = unlisted(before);
    InputFile atPath = beside.byPath.get(entry.path());
    if (atPath != null && !atPath.replaces(before)) {
      if (origin.isEmpty()) {
        // It has not left the location; the location has changed.
        return;
      }
      add(atPath, log, entry);
      boolean logIsKnown = entries.listedAt(origin).isPresent();
      if (logIsKnown && atPath.hasLengthAndTimeOf(before)) {
        return;
      }
    }
    addRotated(beside, RotatedNames.plainName(before), log, entry);
    addRotated(beside, name(logOf(entry)), log, entry);
    if (own != null) {
      InputFile target = own.file().at(FileLookup.target(own.file().path()));
      addRotated(unlisted(target), target.name(), own, entry);
      if (!target.path().equals(own.file().path()) && RotatedNames.isDated(target)) {
        unlisted(target).byPath.values().stream()
            .filter(file -> RotatedNames.isSucceededBy(file, target) && isRecent(file, entry))
            .forEach(file -> add(file, own, entry).markFormerTarget());
      }
      // A file that is held back stays out when its user renames it to that end.
      Stream.of(beside, unlisted(target))
          .map(files -> files.byInode.get(before.inode()))
          .filter(file -> file != null && file.hasInodeOf(before) && !entry.isHeld())
          .forEach(file -> add(file, own, entry));
    }
  }

  private void addRotated(Unlisted files, String name, Candidate log, LedgerEntry entry) {
    for (InputFile file : files.byLog.get(name)) {
      if (isRecent(file, entry)) {
        add(file, log, entry);
      }
    }
  }

  @CanIgnoreReturnValue
  private Candidate add(InputFile file, Candidate log, LedgerEntry entry) {
    String key = file.inode() == 0 ? file.path() : "inode " + file.inode();
    soughtFor.put(found.computeIfAbsent(key, absent -> log.outside(file, logOf(entry))), entry);
    return Objects.requireNonNull(found.get(key));
  }

  private static boolean isRecent(InputFile file, LedgerEntry entry) {
    return file.modified() >= entry.file().modified() - Truncations.TIME_SLACK_MILLIS;
  }

  private static String logOf(LedgerEntry entry) {
    String origin = entry.sighting().origin();
    return origin.isEmpty() ? entry.path() : origin;
  }

  private Unlisted unlisted(InputFile neighbour) {
    return folders.computeIfAbsent(
        neighbour.folder(),
        folder -> {
          Unlisted files = new Unlisted();
          for (InputFile file :
              FileLookup.beside(
                  neighbour.path(), path -> !listed.containsKey(path), configuration)) {
            if (file.length() > 0 && !listedInodes.contains(file.inode())) {
              files.byPath.put(file.path(), file);
              files.byInode.put(file.inode(), file);
              RotatedNames.originals(file).stream()
                  .filter(original -> !original.backup())
                  .forEach(original -> files.byLog.put(original.name(), file));
            }
          }
          return files;
        });
  }

  /** A file that cannot be read may be the one that has the rest of a log that has just left. */
  private boolean mayBeSought(Candidate file) {
    return file.finding() instanceof Unreadable
        && soughtFor.get(file).stream().anyMatch(entries::isFree);
  }

  /**
   * Whether the log was rotated to this file since the last load. A name such as {@code a-2.log}
   * may also be another log's, so it must end as only a generation's does, or be like one's.
   */
  private boolean isLater(Candidate file, List<Candidate> continued) {
    Candidate log = listed.get(file.origin());
    String name = name(file.origin());
    Long lastSeen = seenAt.getOrDefault(file.origin(), seenFrom.get(file.origin()));
    boolean isGeneration =
        file.derivedFrom(name).isPresent()
            && (file.file().name().startsWith(name)
                || continued.stream()
                    .anyMatch(other -> RotatedNames.areSeries(file.file(), other.file())));
    return (log == null || log.isNew())
        && lastSeen != null
        && file.file().modified() > lastSeen
        && (isGeneration || file.isFormerTarget());
  }

  private static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}

package dev.forager.table.hive.commit;

import com.google.common.collect.Maps;
import dev.forager.catalog.NameTakenException;
import dev.forager.catalog.Tables;
import dev.forager.plan.Descriptor;
import dev.forager.plan.ddl.Disposal;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.Store;
import dev.forager.table.Checkpoint;
import dev.forager.table.hive.commit.Change.Effect;
import dev.forager.table.hive.commit.Change.Incoming;
import dev.forager.table.hive.commit.Change.Option;
import dev.forager.table.hive.journal.Journal;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.Arrival;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.JournalEntry.Registration;
import dev.forager.table.hive.journal.JournalEntry.Seen;
import dev.forager.table.hive.journal.Lease;
import dev.forager.table.hive.journal.Statistics;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableShape;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.TableState;
import dev.forager.table.hive.journal.WorkFolder;
import dev.forager.table.hive.replay.Registrar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * Works out the journal entry for a change, from the table as it is now. It changes nothing that a
 * reader can see, and runs again whenever a rival takes the entry's number.
 */
final class EntryPlanner {
  private record Planned(PartitionSlot slot, Statistics replaced) {}

  private final TableSite site;
  private final TableFolder folder;
  private final Disk disk;
  private final Change change;
  private final Path staging;
  private final Lease lease;
  private final Refusals refusals;
  private final FilePlacer shipper;

  EntryPlanner(TableSite site, Change change, Path staging) throws IOException {
    this.site = site;
    this.change = change;
    this.staging = staging;
    folder = site.folder();
    disk = site.disk();
    lease = site.stagings().lease(staging);
    refusals = new Refusals(folder.name());
    shipper = new FilePlacer(site, staging, lease.access());
  }

  JournalEntry plan(Optional<JournalEntry> previous) throws IOException {
    long number = previous.map(JournalEntry::number).orElse(0L) + 1;
    Table table = change.has(Option.UNREGISTERED) ? null : table();
    SortedSet<String> names = new TreeSet<>(change.parts().keySet());
    if (table != null && change.has(Option.WHOLE_TABLE)) {
      names.addAll(
          table.getPartitionKeysSize() == 0
              ? List.of("")
              : site.catalog().partitionNames(folder.name()));
    }
    TableState state =
        table == null
            ? null
            : TableState.readToWrite(
                site.catalog(), table, change.newTable() == null ? names : List.of());
    if (state != null && !change.adds()) {
      names.removeIf(name -> !state.has(name));
    }
    refusals.checkNames(names, state == null ? Set.of() : state.partitions().keySet());
    if (state != null && !names.stream().allMatch(state::has)) {
      site.catalog()
          .checkStorable(state.table(), names.stream().filter(Predicate.not(state::has)).toList());
    }
    if (change.has(Option.IMMUTABLE)
        && change.effect() == Effect.APPEND
        && change.has(Option.DYNAMIC)
        && !TableFolder.visibleFiles(disk, folder.path()).isEmpty()) {
      throw refusals.immutable("");
    }
    if (change.has(Option.READS_TARGET)
        && change.effect() == Effect.OVERWRITE
        && number > lease.journalNumber() + 1) {
      refusals.checkNoneBetween(site.journal().receiptsAfter(lease.journalNumber()), names);
    }

    String attempt = UUID.randomUUID().toString();
    Path work = shipper.makeWork(WorkFolder.of(staging, attempt));
    Map<String, String> checkpoints = checkpoints(previous, number, work);
    List<PartitionSlot> slots = new ArrayList<>();
    Removals removals = new Removals(site, change, lease, state);
    Statistics replaced = Statistics.EMPTY;
    for (String name : names) {
      Planned planned = slot(name, state, work, removals);
      slots.add(planned.slot());
      replaced = replaced.plus(planned.replaced());
    }
    shipper.sync();
    return new JournalEntry(
        number,
        attempt,
        change.loadId(),
        site.host().clock().instant().toString(),
        staging.getName(),
        table == null ? null : registration(table),
        lease.access(),
        slots,
        checkpoints,
        change.record(),
        replaced.asReplaced(),
        table == null
            || change.has(Option.PURGE)
            || Disposal.TRASH.in(table.getParameters()) == Disposal.PURGE);
  }

  private Table table() throws IOException {
    Optional<Table> found = site.catalog().table(folder.name());
    Table created = change.newTable();
    if (created == null) {
      return refusals.unchanged(found, lease);
    }
    if (found.isPresent()) {
      throw new NameTakenException("create table " + folder.name());
    }
    site.checkVacant();
    return created;
  }

  private Registration registration(Table table) throws IOException {
    return new Registration(
        folder.name().database(),
        folder.name().table(),
        table.getCreateTime(),
        change.newTable() == null ? null : Registrar.definition(table, folder, change.loadId()));
  }

  private Map<String, String> checkpoints(Optional<JournalEntry> previous, long number, Path work)
      throws IOException {
    Map<String, String> files = new TreeMap<>();
    if (previous.isPresent() && !change.has(Option.WHOLE_TABLE)) {
      files.putAll(site.journal().checkpoints(previous.get()));
    }
    for (Checkpoint checkpoint : change.checkpoints()) {
      refusals.checkExpected(checkpoint, files);
      if (!checkpoint.text().equals(checkpoint.expected())) {
        String name = Journal.checkpointName(number, checkpoint.text());
        shipper.write(new Path(work, name), checkpoint.text().getBytes(StandardCharsets.UTF_8));
        files.put(checkpoint.key(), name);
      }
    }
    return files;
  }

  private Planned slot(String name, @Nullable TableState state, Path nearWork, Removals removals)
      throws IOException {
    Optional<Descriptor> stored = state == null ? Optional.empty() : state.descriptor(name);
    Path location =
        stored
            .map(Descriptor::location)
            .or(() -> Optional.ofNullable(lease.sessionLocations().get(name)))
            .map(site::path)
            .orElse(folder.partition(name));
    boolean dropped = change.effect() == Effect.DROP;
    if (dropped && state != null && !Tables.ownsFiles(state.table())) {
      Statistics left =
          Store.find(location).isEmpty()
              ? Statistics.EMPTY
              : Statistics.of(TableFolder.visibleFiles(disk, location).values());
      return new Planned(
          new PartitionSlot(
              name,
              folder.store(location),
              0,
              folder.store(nearWork),
              true,
              false,
              List.of(),
              List.of(),
              left),
          Statistics.EMPTY);
    }
    FilePlacer.Landing destination = shipper.destination(location, nearWork);
    SortedMap<String, FileStatus> exported =
        folder.isExport() ? ExportedFiles.list(site) : new TreeMap<>();
    SortedMap<String, FileStatus> old =
        folder.isExport()
            ? Maps.filterKeys(exported, TableFolder::isVisible)
            : TableFolder.files(disk, location, dropped ? TableFolder::isOwn : Storage::isHidden);
    Statistics before = Statistics.of(old.values());
    if (state != null) {
      before = before.confirming(Statistics.stored(state.parameters(name)));
    }
    boolean appends = change.effectOn(name) == Effect.APPEND;
    if (appends && change.has(Option.IMMUTABLE) && !old.isEmpty()) {
      throw refusals.immutable(name);
    }
    SortedMap<String, FileStatus> removed =
        appends ? new TreeMap<>() : removals.choose(name, location, old);
    // An export also removes the marks and checksums of the files that it replaces.
    removed.putAll(exported);
    removals.checkWorthReplacing(name, location, before);
    List<Incoming> incoming = change.parts().getOrDefault(name, List.of());
    boolean replacesFormat = false;
    if (state != null && stored.isPresent() && !incoming.isEmpty()) {
      Descriptor current = Tables.descriptor(state.table());
      if (appends && !old.isEmpty()) {
        refusals.checkAppendable(name, stored.get(), current);
      }
      replacesFormat =
          !TableShape.sameLayout(stored.get(), current) || !state.hasBucketsOfTable(name);
    }
    if (state != null && appends && !incoming.isEmpty() && !old.isEmpty()) {
      refusals.checkSameBuckets(name, state, old.keySet());
    }

    Statistics after =
        appends
            ? before
            : Statistics.of(
                Maps.filterKeys(
                        old, path -> !removed.containsKey(path) && TableFolder.isVisible(path))
                    .values());
    Set<String> taken = new HashSet<>(disk.names(location));

    List<Arrival> arrivals = new ArrayList<>();
    Set<String> displaced = new HashSet<>();
    for (Incoming file : incoming) {
      refusals.checkFileName(file.path(), location);
      String wanted = file.path().getName();
      boolean replaces =
          Store.of(location).renamesAtomically()
              && removed.containsKey(wanted)
              && displaced.add(wanted);
      String free = replaces ? wanted : TableFolder.freeName(wanted, taken::contains);
      taken.add(free);
      FilePlacer.Shipped shipped = shipper.ship(file, destination.work());
      if (replaces) {
        // A replayer could not tell an old file from a new one of the same size and time.
        removed.computeIfPresent(
            wanted, (path, was) -> Seen.of(path, was).matches(shipped.file()) ? null : was);
      }
      arrivals.add(new Arrival(shipped.from(), free, replaces, shipped.input()));
      after =
          after.plus(new Statistics(1, shipped.file().getLen(), file.rows(), file.rawDataSize()));
    }
    List<Seen> seen = new ArrayList<>();
    removed.forEach((path, file) -> seen.add(Seen.of(path, file)));
    PartitionSlot slot =
        new PartitionSlot(
            name,
            folder.store(location),
            destination.newFolders(),
            folder.store(destination.work()),
            dropped,
            replacesFormat,
            arrivals,
            seen,
            after);
    return new Planned(slot, change.effectOn(name) == Effect.OVERWRITE ? before : Statistics.EMPTY);
  }
}

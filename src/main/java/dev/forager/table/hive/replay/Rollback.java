package dev.forager.table.hive.replay;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.hive.journal.Journal;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.Arrival;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.JournalEntry.Registration;
import dev.forager.table.hive.journal.JournalEntry.Seen;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.WorkFolder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Undoes a pending entry, from wherever its replay has stopped. It first renames the folders that a
 * replayer moves files from and to, which stops one that is still at work. It may be repeated.
 */
final class Rollback {
  private final TableSite site;
  private final TableFolder table;
  private final Disk disk;
  private final JournalEntry entry;
  private final Consumer<String> log;
  private final @Nullable Registrar registrar;

  Rollback(TableSite site, JournalEntry entry, Consumer<String> log) {
    this.site = site;
    this.entry = entry;
    this.log = log;
    table = site.folder();
    disk = site.disk();
    Registration registration = entry.table();
    registrar = registration == null ? null : new Registrar(site, entry, registration);
  }

  /** False if the entry had already landed, and so was only marked done. */
  boolean run() throws IOException {
    Journal journal = site.journal();
    journal.markAbandoned(entry);
    boolean landed = journal.tookEffect(entry);
    for (int i = 0; !landed && i < entry.slots().size() && journal.isPending(entry); i++) {
      undo(i);
    }
    new OldFiles(disk, table, entry).discard();
    journal.markDone(entry);
    return !landed;
  }

  private void undo(int index) throws IOException {
    PartitionSlot slot = entry.slots().get(index);
    Path folder = table.resolve(slot.folder());
    Path undone = new Path(table.resolve(slot.work()), WorkFolder.UNDONE);
    if (!exists(undone)) {
      disk.move(new Path(undone.getParent(), WorkFolder.OLD), undone);
      entry.access().forWriters().makeFolder(disk, undone);
    }
    if (isPastUndoing(index)) {
      log.accept("Kept the load's files in " + folder + ", since the old ones cannot be put back.");
      tell(slot, known -> known.register(List.of(slot)));
      return;
    }
    new InpathMover(disk, table, slot).giveUp();
    for (int i = 0; i < slot.arrivals().size(); i++) {
      takeBack(slot, slot.arrivals().get(i), new Path(undone, "new-" + index + "-" + i));
    }
    for (int i = 0; i < slot.removals().size(); i++) {
      Optional<Path> kept = kept(index, i);
      Path place = Storage.child(folder, slot.removals().get(i).path());
      if (kept.isPresent()) {
        putBack(kept.get(), place);
      } else if (!exists(place)) {
        log.accept(Printable.of("Could not put back " + place + ", which has been deleted."));
      }
    }
    disk.sync(List.of(folder));
    Path made = folder;
    for (int i = 0; i < slot.newFolders() && disk.deleteIfEmpty(made); i++) {
      made = made.getParent();
    }
    boolean gone = slot.newFolders() > 0 && !exists(folder);
    tell(slot, known -> known.undo(slot, gone, log));
  }

  /** Format 1 deleted the old files before it went to the metastore, and none keeps old formats. */
  private boolean isPastUndoing(int index) throws IOException {
    PartitionSlot slot = entry.slots().get(index);
    if (slot.removals().isEmpty() || slot.dropped()) {
      return false;
    }
    for (Arrival arrival : slot.arrivals()) {
      if (placed(slot, arrival).isEmpty()) {
        return false;
      }
    }
    int waiting = 0;
    for (int i = 0; i < slot.removals().size(); i++) {
      if (isInPlace(slot, i)) {
        return registrar != null && registrar.hasReplacedFormat(slot);
      }
      waiting += kept(index, i).isPresent() ? 1 : 0;
    }
    // All the new rows are worth more than a part of the old ones.
    return waiting == 0
        || (waiting < slot.removals().size() && !slot.arrivals().isEmpty())
        || (registrar != null && registrar.hasReplacedFormat(slot));
  }

  private boolean isInPlace(PartitionSlot slot, int removal) throws IOException {
    Seen old = slot.removals().get(removal);
    Path file = Storage.child(table.resolve(slot.folder()), old.path());
    return disk.status(file).filter(old::matches).isPresent();
  }

  private void takeBack(PartitionSlot slot, Arrival arrival, Path aside) throws IOException {
    String from = arrival.from();
    Seen input = arrival.input();
    if (from != null && !exists(aside)) {
      disk.move(table.resolve(from), aside);
    }
    Path file = exists(aside) ? aside : placed(slot, arrival).orElse(null);
    if (file == null) {
      return;
    }
    // Such a file has taken the place of one that was not kept, so it stands in for that too.
    boolean stays =
        arrival.replaces()
            && slot.removals().stream().noneMatch(old -> old.path().equals(arrival.name()));
    if (input != null && from == null && !stays) {
      putBack(file, new Path(input.path()));
      return;
    }
    if (input != null && !exists(new Path(input.path()))) {
      copyBack(file, new Path(input.path()));
    }
    if (!stays && !file.equals(aside) && !disk.move(file, aside) && exists(file)) {
      throw new IOException(file + " could not be taken out of the table");
    }
  }

  /** The arrival in the table's folder, unless the file of its name there is another. */
  private Optional<Path> placed(PartitionSlot slot, Arrival arrival) throws IOException {
    Path path = Storage.child(table.resolve(slot.folder()), arrival.name());
    Seen input = arrival.input();
    return disk.status(path)
        .filter(file -> arrival.from() != null || input == null || input.matches(file))
        .filter(
            file -> !arrival.replaces() || !slot.removals().contains(Seen.of(arrival.name(), file)))
        .map(file -> path);
  }

  /** On an object store, a folder's rename may have stopped halfway. */
  private Optional<Path> kept(int index, int removal) throws IOException {
    Path work = table.resolve(entry.slots().get(index).work());
    for (String bin : List.of(WorkFolder.UNDONE, WorkFolder.OLD)) {
      Path file = new Path(new Path(work, bin), WorkFolder.oldName(index, removal));
      if (exists(file)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  private void putBack(Path file, Path place) throws IOException {
    makeParent(place);
    if (!disk.move(file, FileMover.freePath(disk, place)) && exists(file)) {
      throw new IOException(file + " could not be put back as " + place);
    }
    disk.sync(List.of(place.getParent()));
  }

  private void copyBack(Path file, Path place) throws IOException {
    Path hidden = Storage.child(place.getParent(), "." + entry.attempt());
    makeParent(place);
    disk.copy(file, hidden);
    disk.sync(List.of(hidden));
    putBack(hidden, place);
  }

  private void makeParent(Path file) throws IOException {
    if (!exists(file.getParent())) {
      entry.access().makeFolder(disk, file.getParent());
    }
  }

  private interface MetastoreChange {
    void by(Registrar registrar) throws IOException;
  }

  /** The metastore's refusal of this very partition may be why the entry is abandoned. */
  private void tell(PartitionSlot slot, MetastoreChange change) throws IOException {
    if (registrar == null) {
      return;
    }
    try {
      change.by(registrar);
    } catch (ForagerException e) {
      // If the metastore is away altogether, this fails too.
      site.catalog().table(table.name());
      log.accept(
          "Left '"
              + slot.partition()
              + "' as it is in the metastore. "
              + StorageFailures.reason(e));
    }
  }

  private boolean exists(Path path) throws IOException {
    return disk.status(path).isPresent();
  }
}

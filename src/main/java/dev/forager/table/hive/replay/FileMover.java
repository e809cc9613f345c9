package dev.forager.table.hive.replay;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Store;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.Arrival;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.JournalEntry.Seen;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.WorkFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * Carries out an entry's renames: first all new files in, then the old ones out. Each step is a
 * rename that can succeed only once, so any number may do this at once, or late.
 */
public final class FileMover {
  private final Disk disk;
  private final TableFolder table;
  private final JournalEntry entry;
  private final Set<Path> changedFolders = new LinkedHashSet<>();

  FileMover(Disk disk, TableFolder table, JournalEntry entry) {
    this.disk = disk;
    this.table = table;
    this.entry = entry;
  }

  /** All of this can still be undone. */
  void run() throws IOException {
    for (int i = 0; i < entry.slots().size(); i++) {
      if (!entry.slots().get(i).dropped()) {
        bringIn(i);
      }
    }
    storeCheckpoints();
    sync();
    for (int i = 0; i < entry.slots().size(); i++) {
      for (int j = 0; j < entry.slots().get(i).removals().size(); j++) {
        takeOut(i, j);
      }
    }
    sync();
  }

  /** Lets go of the old files and of input that was copied, once the entry has its receipt. */
  void finish() throws IOException {
    for (PartitionSlot slot : entry.slots()) {
      removeCopiedInput(slot);
    }
    new OldFiles(disk, table, entry).discard();
    for (PartitionSlot slot : entry.slots()) {
      removeEmptyFolders(slot);
    }
  }

  /** Makes the last {@code count} folders of a path, or puts their permissions right. */
  public static void makeFolders(Disk disk, Path folder, int count, FolderPermissions access)
      throws IOException {
    if (count > 0) {
      makeFolders(disk, folder.getParent(), count - 1, access);
      access.makeFolder(disk, folder);
    }
  }

  /** The path itself if it is free, and otherwise one beside it. */
  static Path freePath(Disk disk, Path wanted) throws IOException {
    if (disk.status(wanted).isEmpty()) {
      return wanted;
    }
    Set<String> taken = new HashSet<>(disk.names(wanted.getParent()));
    return Storage.child(
        wanted.getParent(), TableFolder.freeName(wanted.getName(), taken::contains));
  }

  private void bringIn(int index) throws IOException {
    PartitionSlot slot = entry.slots().get(index);
    List<String> oldNames = slot.removals().stream().map(Seen::path).toList();
    Path folder = table.resolve(slot.folder());
    boolean lost = slot.newFolders() == 0 && disk.status(folder).isEmpty();
    int newFolders = lost ? 1 : slot.newFolders();
    makeFolders(disk, folder, newFolders, entry.access());
    Path changed = folder;
    for (int i = 0; i <= newFolders; i++, changed = changed.getParent()) {
      changedFolders.add(changed);
    }
    for (int i = 0; i < slot.arrivals().size(); i++) {
      Arrival arrival = slot.arrivals().get(i);
      String staged = arrival.from();
      Path from =
          staged == null ? InpathMover.taken(table.resolve(slot.work()), i) : table.resolve(staged);
      if (staged == null && disk.status(from).isPresent()) {
        entry.access().apply(disk, from);
      }
      int displaced = arrival.replaces() ? oldNames.indexOf(arrival.name()) : -1;
      if (displaced >= 0 && disk.status(from).isPresent()) {
        takeOut(index, displaced);
      }
      place(from, Storage.child(folder, arrival.name()), arrival.replaces());
    }
  }

  private void place(Path from, Path to, boolean replaces) throws IOException {
    boolean moved;
    if (replaces) {
      moved = disk.replace(from, to);
    } else if (Store.of(to).renamesAtomically()) {
      // Another engine may have taken the name since the commit point.
      moved = disk.move(from, freePath(disk, to));
    } else if (disk.status(to).isPresent()) {
      // The copy half of a rename is done.
      disk.delete(from);
      moved = true;
    } else {
      moved = disk.move(from, to);
    }
    if (!moved && (disk.status(from).isPresent() || disk.status(to).isEmpty())) {
      throw new FileNotFoundException(
          "the new file " + from + " is missing, or could not become " + to);
    }
  }

  private void storeCheckpoints() throws IOException {
    Path work = WorkFolder.of(new Path(table.staging(), entry.staging()), entry.attempt());
    for (String name : Set.copyOf(entry.checkpoints().values())) {
      Path stored = new Path(table.checkpoints(), name);
      if (disk.status(stored).isEmpty() && disk.move(new Path(work, name), stored)) {
        changedFolders.add(table.checkpoints());
      }
    }
  }

  private void takeOut(int index, int removal) throws IOException {
    PartitionSlot slot = entry.slots().get(index);
    Seen old = slot.removals().get(removal);
    Path file = Storage.child(table.resolve(slot.folder()), old.path());
    Path bin = new Path(table.resolve(slot.work()), WorkFolder.OLD);
    if (isStill(old, file)
        && !disk.move(file, new Path(bin, WorkFolder.oldName(index, removal)))
        && isStill(old, file)) {
      throw new FileNotFoundException(bin + " is missing");
    }
    changedFolders.add(file.getParent());
  }

  /** A move from another volume was a copy. A file that has changed since then stays. */
  private void removeCopiedInput(PartitionSlot slot) throws IOException {
    for (Arrival arrival : slot.arrivals()) {
      Seen input = arrival.input();
      if (input != null && arrival.from() != null && isStill(input, new Path(input.path()))) {
        disk.delete(new Path(input.path()));
      }
    }
  }

  private void removeEmptyFolders(PartitionSlot slot) throws IOException {
    Path folder = table.resolve(slot.folder());
    for (Seen old : slot.removals()) {
      removeEmpty(Storage.child(folder, old.path()).getParent(), folder);
    }
    if (slot.dropped() && slot.after().files() == 0 && Store.find(folder).isPresent()) {
      Path work = table.resolve(slot.work());
      if (work.getParent().equals(folder)) {
        disk.delete(work);
      }
      removeEmpty(
          folder, TableFolder.isWithin(folder, table.path()) ? table.path() : folder.getParent());
    }
  }

  private void removeEmpty(Path first, Path kept) throws IOException {
    Path folder = first;
    while (!folder.equals(kept) && disk.deleteIfEmpty(folder)) {
      folder = folder.getParent();
    }
  }

  private boolean isStill(Seen seen, Path file) throws IOException {
    return disk.status(file).filter(seen::matches).isPresent();
  }

  private void sync() throws IOException {
    if (!changedFolders.isEmpty()) {
      disk.sync(changedFolders);
      changedFolders.clear();
    }
  }
}

package dev.forager.table.hive.replay;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.Store;
import dev.forager.table.hive.journal.Claims;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.Arrival;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.JournalEntry.Seen;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.WorkFolder;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Whoever finds a pending entry carries it out with their own rights. So another user's entry may
 * reach beyond the table's folder only into folders that its author could change anyway.
 */
final class AuthorRights {
  private final TableFolder table;
  private final Disk disk;
  private final JournalEntry entry;
  private final Path file;

  AuthorRights(TableSite site, JournalEntry entry) {
    this.entry = entry;
    table = site.folder();
    disk = site.disk();
    file = site.journal().entryFile(entry.number());
  }

  void check() throws IOException {
    FileStatus author = Store.of(file).hasPermissions() ? disk.status(file).orElse(null) : null;
    if (author == null || List.of(disk.user(file), "root").contains(author.getOwner())) {
      return;
    }
    Path home = Claims.real(disk, table.path());
    for (Path folder : changedFolders()) {
      Path real = Claims.real(disk, folder);
      if (!TableFolder.isWithin(real, home) && !mayWrite(author, real)) {
        throw new ForagerException(
            Printable.of(
                "Cannot finish load %s of %s: it would change %s, where its author %s seems to have no right to write. Run %s as that user."
                    .formatted(
                        entry.loadId(),
                        table.name(),
                        real,
                        author.getOwner(),
                        table.isExport()
                            ? "the export again"
                            : "`forager recover " + table.name() + "`")));
      }
    }
  }

  private Set<Path> changedFolders() {
    Set<Path> folders = new LinkedHashSet<>();
    Path near = WorkFolder.of(new Path(table.staging(), entry.staging()), entry.attempt());
    for (String name : entry.checkpoints().values()) {
      folders.add(new Path(near, name).getParent());
      folders.add(new Path(table.checkpoints(), name).getParent());
    }
    for (PartitionSlot slot : entry.slots()) {
      Path folder = table.resolve(slot.folder());
      Path work = table.resolve(slot.work());
      WorkFolder.ALL.forEach(name -> folders.add(new Path(work, name)));
      folders.add(work);
      if (!slot.dropped() || slot.after().files() == 0) {
        folders.add(folder);
      }
      slot.removals().forEach(old -> folders.add(Storage.child(folder, old.path()).getParent()));
      for (int i = 0; i < slot.arrivals().size(); i++) {
        Arrival arrival = slot.arrivals().get(i);
        String from = arrival.from();
        Seen input = arrival.input();
        folders.add(Storage.child(folder, arrival.name()).getParent());
        folders.add(from == null ? InpathMover.taken(work, i) : table.resolve(from).getParent());
        if (input != null) {
          folders.add(new Path(input.path()).getParent());
        }
      }
    }
    return folders;
  }

  /** By the mode bits of the folder, or of the nearest one above it that exists. */
  private boolean mayWrite(FileStatus author, Path folder) throws IOException {
    if (!Store.find(folder).map(Store::hasPermissions).orElse(false)) {
      return false;
    }
    FileStatus found = disk.status(folder).orElse(null);
    if (found == null) {
      return !folder.isRoot() && mayWrite(author, folder.getParent());
    }
    FsPermission mode = found.getPermission();
    FsAction allowed =
        found.getGroup().equals(author.getGroup()) ? mode.getGroupAction() : mode.getOtherAction();
    return found.getOwner().equals(author.getOwner())
        || (allowed.implies(FsAction.WRITE) && !mode.getStickyBit());
  }
}

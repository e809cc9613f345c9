package dev.forager.table.hive.replay;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.WorkFolder;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.security.AccessControlException;

/** Disposes of the files that an entry has taken out of its table. */
record OldFiles(Disk disk, TableFolder table, JournalEntry entry) {
  /** Puts them in the trash, if there is one, and deletes the folders that they waited in. */
  void discard() throws IOException {
    Set<Path> bins = new LinkedHashSet<>();
    for (int i = 0; i < entry.slots().size(); i++) {
      PartitionSlot slot = entry.slots().get(i);
      Path bin = new Path(table.resolve(slot.work()), WorkFolder.OLD);
      if (!entry.purge() && !slot.removals().isEmpty()) {
        trash(slot, i, bin);
      }
      bins.add(bin);
    }
    for (Path bin : bins) {
      disk.delete(bin);
    }
    disk.sync(bins.stream().map(Path::getParent).toList());
  }

  /** Each file goes under the path that it had in the table. */
  private void trash(PartitionSlot slot, int index, Path bin) throws IOException {
    Optional<Path> trash = disk.placeInTrash(table.resolve(slot.folder()));
    try {
      for (int i = 0; trash.isPresent() && i < slot.removals().size(); i++) {
        Path place = Storage.child(trash.get(), slot.removals().get(i).path());
        disk.makeFolder(place.getParent(), new FsPermission((short) FolderPermissions.OWNER));
        disk.move(new Path(bin, WorkFolder.oldName(index, i)), FileMover.freePath(disk, place));
      }
    } catch (AccessControlException
        | QuotaExceededException
        | ParentNotDirectoryException
        | FileAlreadyExistsException e) {
      // As in Hive, a user who has no trash, or a full one, can still overwrite.
    }
  }
}

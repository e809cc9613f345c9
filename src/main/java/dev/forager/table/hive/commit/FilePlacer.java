package dev.forager.table.hive.commit;

import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Store;
import dev.forager.table.hive.commit.Change.Incoming;
import dev.forager.table.hive.commit.Change.Origin;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.Seen;
import dev.forager.table.hive.journal.StagingArea;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.WorkFolder;
import dev.forager.table.hive.replay.FileMover;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Brings new files to within one rename of their place, with their final permissions and safely on
 * the disk. So whatever is slow or needs room happens before the commit point.
 */
final class FilePlacer {
  record Landing(Path work, int newFolders) {}

  /** The parts of an {@link JournalEntry.Arrival} that say where the file comes from. */
  record Shipped(@Nullable String from, @Nullable Seen input, FileStatus file) {}

  private final TableFolder table;
  private final StagingArea stagings;
  private final Disk disk;
  private final Path staging;
  private final FolderPermissions access;

  /** Files that are ready in the staging folder, which a later attempt need not prepare again. */
  private final Map<Path, Shipped> ready = new HashMap<>();

  private final Set<Path> unsynced = new LinkedHashSet<>();

  FilePlacer(TableSite site, Path staging, FolderPermissions access) {
    table = site.folder();
    stagings = site.stagings();
    disk = site.disk();
    this.staging = staging;
    this.access = access;
  }

  Path makeWork(Path work) throws IOException {
    // Making the folder would bring back a staging folder, or a table's, that was just removed.
    stagings.lease(staging);
    access.forWriters().makeFolder(disk, work);
    access.forWriters().makeFolder(disk, new Path(work, WorkFolder.OLD));
    unsynced.addAll(Set.of(work, work.getParent(), work.getParent().getParent()));
    return work;
  }

  /** Checks that the folder can be written, and finds a work folder on its volume. */
  Landing destination(Path folder, Path nearWork) throws IOException {
    Store.of(folder);
    int missing = 0;
    Path existing = folder;
    Optional<FileStatus> status = disk.status(existing);
    for (; status.isEmpty() && !existing.isRoot(); missing++) {
      existing = existing.getParent();
      status = disk.status(existing);
    }
    if (status.filter(FileStatus::isFile).isPresent()) {
      throw new IOException(existing + " is a file, where a folder is needed");
    }
    if (!disk.isWritable(existing)) {
      throw new IOException("you may not write to " + existing);
    }
    if (TableFolder.isWithin(folder, table.path())
        && (!Store.of(folder).renamesAtomically() || disk.onOneVolume(existing, nearWork))) {
      return new Landing(nearWork, missing);
    }
    FileMover.makeFolders(disk, folder, missing, access);
    return new Landing(makeWork(stagings.outpost(staging, folder, access.forWriters())), 0);
  }

  Shipped ship(Incoming file, Path work) throws IOException {
    boolean near = TableFolder.isWithin(work, staging);
    Path path = file.path();
    FileStatus source = existing(path);
    Shipped shipped = near ? ready.get(path) : null;
    if (shipped != null) {
      return shipped;
    }
    Seen input = file.origin() == Origin.MOVED ? Seen.of(path.toString(), source) : null;
    if (input != null && !disk.isWritable(path.getParent())) {
      throw new IOException(
          "you may not move files out of " + path.getParent() + "; LOAD DATA LOCAL copies instead");
    }
    if (input != null && !disk.isLink(path) && disk.onOneVolume(path.getParent(), work)) {
      if (unsynced.add(new Path(work, WorkFolder.INTAKE))) {
        access.forWriters().makeFolder(disk, new Path(work, WorkFolder.INTAKE));
      }
      return new Shipped(null, input, source);
    }
    Path waiting;
    if (file.origin() == Origin.STAGED && near) {
      waiting = inStaging(path);
    } else {
      waiting = new Path(work, UUID.randomUUID().toString());
      disk.copy(path, waiting);
      source = existing(waiting);
    }
    access.apply(disk, waiting);
    unsynced.addAll(Set.of(waiting, waiting.getParent()));
    shipped = new Shipped(table.store(waiting), input, source);
    if (near) {
      ready.put(path, shipped);
    }
    return shipped;
  }

  void write(Path file, byte[] content) throws IOException {
    access.write(disk, file, content);
    unsynced.add(file);
  }

  void sync() throws IOException {
    disk.sync(unsynced);
    unsynced.clear();
  }

  /** The path spelled as the table's is; a task's file system may have added a port, say. */
  private Path inStaging(Path file) throws IOException {
    Path respelled = new Path(staging, new Path(null, null, file.toUri().getPath()));
    if (!TableFolder.isWithin(respelled, staging)) {
      throw new IOException(file + " is not in the load's staging folder " + staging);
    }
    return respelled;
  }

  private FileStatus existing(Path file) throws IOException {
    return disk.status(file).orElseThrow(() -> new FileNotFoundException(file + " is missing"));
  }
}

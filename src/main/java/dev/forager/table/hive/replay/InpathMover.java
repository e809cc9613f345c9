package dev.forager.table.hive.replay;

import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.hive.journal.JournalEntry.Arrival;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.JournalEntry.Seen;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.WorkFolder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Takes the user's files for {@code LOAD DATA INPATH}: all of them, or none. They are not ours, so
 * one may have gone or changed since the commit point. They are gathered in one folder, and its
 * rename decides the outcome for every replayer.
 */
final class InpathMover {
  private final Disk disk;
  private final Path work;
  private final List<Arrival> arrivals;

  InpathMover(Disk disk, TableFolder table, PartitionSlot slot) {
    this.disk = disk;
    work = table.resolve(slot.work());
    arrivals = slot.arrivals();
  }

  /** Where the arrival with this index waits once it is taken. */
  static Path taken(Path work, int index) {
    return new Path(work, WorkFolder.TAKEN + "/" + index);
  }

  /** Empty if all are taken. Otherwise all are back where they were, and this is the reason. */
  Optional<String> take() throws IOException {
    if (arrivals.stream().allMatch(arrival -> arrival.from() != null)) {
      return Optional.empty();
    }
    Path intake = new Path(work, WorkFolder.INTAKE);
    String reason = "its input could not be moved.";
    if (disk.status(intake).isPresent()) {
      String outcome = WorkFolder.TAKEN;
      try {
        gather(intake);
      } catch (IOException e) {
        reason = StorageFailures.reason(e);
        outcome = WorkFolder.RETURNED;
      }
      disk.move(intake, new Path(work, outcome));
      disk.sync(Set.of(work));
    }
    if (disk.status(new Path(work, WorkFolder.TAKEN)).isPresent()) {
      return Optional.empty();
    }
    giveBack(new Path(work, WorkFolder.RETURNED));
    return Optional.of(reason);
  }

  /** Puts back what has been taken and has not yet entered the table, and stops others taking. */
  void giveUp() throws IOException {
    Path returned = new Path(work, WorkFolder.RETURNED);
    for (String name : List.of(WorkFolder.INTAKE, WorkFolder.TAKEN)) {
      if (disk.status(new Path(work, name)).isPresent()) {
        disk.move(new Path(work, name), returned);
      }
    }
    if (disk.status(returned).isPresent()) {
      giveBack(returned);
    }
  }

  private void gather(Path intake) throws IOException {
    for (int i = 0; i < arrivals.size(); i++) {
      Seen input = arrivals.get(i).input();
      Path kept = new Path(intake, Integer.toString(i));
      if (input == null || arrivals.get(i).from() != null || disk.status(kept).isPresent()) {
        continue;
      }
      Path source = new Path(input.path());
      boolean moved =
          disk.status(source).filter(input::matches).isPresent() && disk.move(source, kept);
      if (!moved && disk.status(kept).isEmpty()) {
        throw new IOException(source + " changed or went away before it could be moved");
      }
    }
    disk.sync(Set.of(intake));
  }

  private void giveBack(Path returned) throws IOException {
    if (disk.status(returned).isEmpty()) {
      throw new IOException(work + " is missing");
    }
    for (String index : disk.names(returned)) {
      Seen input = arrivals.get(Integer.parseInt(index)).input();
      if (input != null) {
        Path source = new Path(input.path());
        Path kept = new Path(returned, index);
        disk.makeFolder(source.getParent(), FsPermission.getDirDefault());
        if (!disk.move(kept, FileMover.freePath(disk, source)) && disk.status(kept).isPresent()) {
          throw new IOException(kept + " could not be put back as " + source);
        }
        disk.sync(Set.of(source.getParent()));
      }
    }
  }
}

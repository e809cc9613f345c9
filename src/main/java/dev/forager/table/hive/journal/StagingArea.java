package dev.forager.table.hive.journal;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Host;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The staging folders of a table's loads, each beside its lease.
 *
 * <p>Removing a folder must not race with its commit. A committer writes its draft, checks the
 * lease, and then publishes the draft. A remover deletes the lease, then the drafts, and then looks
 * in the journal. So either the commit fails, or the remover sees its entry and leaves the files.
 */
public final class StagingArea {
  /**
   * A lease of a newer format. An earlier Forager reads every lease before it loads, so this one
   * stops it from beginning a second journal. The underscore hides it from Impala.
   */
  public static final String FENCE = "_format.lease";

  /** A driver renews its lease every minute, so this outlasts long pauses and wrong clocks. */
  public static final Duration SILENCE = Duration.ofDays(1);

  /** A detached job may wait in a cluster's queue, and shows life only by writing. */
  static final Duration DETACHED_SILENCE = Duration.ofDays(7);

  /** Time for a detached job to leave its notes after the commit, and for a driver to read them. */
  static final Duration COMMITTED_SILENCE = Duration.ofHours(1);

  private static final String LEASE = ".lease";
  private static final String DRAFTS = "_drafts";
  private static final String DETACHED = "_detached";
  private static final String OUTPOSTS = "_outposts";

  private final TableFolder table;
  private final Journal journal;
  private final Host host;
  private final Disk disk;

  StagingArea(TableFolder table, Journal journal, Host host) {
    this.table = table;
    this.journal = journal;
    this.host = host;
    disk = host.disk();
  }

  /** Makes a staging folder, after its lease, so that it is never seen without one. */
  public Path open(Lease lease) throws IOException {
    Path folder = new Path(table.staging(), UUID.randomUUID().toString());
    FolderPermissions access = lease.access().forWriters();
    access.write(disk, leaseFile(folder), VersionedJson.bytes(lease));
    access.makeFolder(disk, folder);
    access.makeFolder(disk, new Path(folder, DRAFTS));
    return folder;
  }

  public Lease lease(Path folder) throws IOException {
    return VersionedJson.read(disk, leaseFile(folder), Lease.class)
        .orElseThrow(() -> cleared(folder));
  }

  /** Empty also for one that is half written. */
  public Optional<Lease> leaseIfAny(Path folder) throws IOException {
    try {
      return VersionedJson.read(disk, leaseFile(folder), Lease.class);
    } catch (VersionedJson.Damaged e) {
      return Optional.empty();
    }
  }

  public void renew(Path folder) throws IOException {
    disk.touch(leaseFile(folder), host.clock().millis());
  }

  public void detach(Path folder) throws IOException {
    disk.write(new Path(folder, DETACHED), new byte[0], FolderPermissions.OWNER_FILE);
  }

  /** Writes an entry where only a live load can publish it from. */
  public Path draft(Path folder, JournalEntry entry) throws IOException {
    Path draft = new Path(new Path(folder, DRAFTS), entry.attempt());
    journal.write(draft, entry);
    if (disk.status(leaseFile(folder)).isEmpty()) {
      throw cleared(folder);
    }
    return draft;
  }

  /** Names a hidden work folder in a far partition, and has it removed with the staging folder. */
  public Path outpost(Path folder, Path partition, FolderPermissions access) throws IOException {
    String id = UUID.randomUUID().toString();
    Path outpost = new Path(partition, outpostName(id));
    Path list = new Path(folder, OUTPOSTS);
    access.makeFolder(disk, list);
    access.write(disk, new Path(list, id), outpost.toString().getBytes(StandardCharsets.UTF_8));
    return outpost;
  }

  /** Takes from a load the means to commit. False if its commit may come all the same. */
  public boolean revoke(Path folder, Duration silence) throws IOException {
    disk.delete(leaseFile(folder));
    Path drafts = new Path(folder, DRAFTS);
    // An object store publishes from memory, so there a draft means that a commit may yet come.
    if (!Store.of(folder).renamesAtomically()
        && !disk.names(drafts).isEmpty()
        && !isSilent(folder, silence)) {
      return false;
    }
    disk.delete(drafts);
    return true;
  }

  /** Ends the load, and removes its files unless a committed entry needs them. Tells if it did. */
  public boolean remove(Path folder) throws IOException {
    if (!revoke(folder, SILENCE)
        || journal
            .pending()
            .filter(entry -> entry.staging().equals(folder.getName()))
            .isPresent()) {
      return false;
    }
    Path list = new Path(folder, OUTPOSTS);
    for (String id : disk.names(list)) {
      String outpost =
          new String(disk.read(new Path(list, id)).orElse(new byte[0]), StandardCharsets.UTF_8);
      if (outpost.endsWith("/" + outpostName(id))) {
        disk.delete(new Path(outpost));
      }
    }
    disk.delete(folder);
    return true;
  }

  /** The folder of each load that has left a trace. */
  public List<Path> folders() throws IOException {
    return disk.names(table.staging()).stream()
        .filter(name -> !name.equals(FENCE))
        .map(name -> Storage.child(table.staging(), name.replace(LEASE, "")))
        .distinct()
        .toList();
  }

  /** Removes the folders of dead loads, and says what it did with each folder. */
  public void sweep(Consumer<String> log) throws IOException {
    for (Path folder : folders()) {
      try {
        log.accept(
            isDead(folder) && remove(folder)
                ? "Removed " + folder + ", which a dead load left."
                : "Kept " + folder + ", because its load may still be running.");
      } catch (IOException e) {
        // Another user's leftovers are no reason to fail this load.
        log.accept("Could not clear " + folder + ": " + StorageFailures.reason(e));
      }
    }
  }

  /** False also for a user who may not look. */
  public boolean isKnownDead(Path folder) {
    try {
      return isDead(folder);
    } catch (IOException e) {
      return false;
    }
  }

  private boolean isDead(Path folder) throws IOException {
    Optional<Lease> lease;
    try {
      lease = VersionedJson.read(disk, leaseFile(folder), Lease.class);
    } catch (VersionedJson.Damaged e) {
      // It is being written now, or its writer was killed.
      return isSilent(folder, SILENCE);
    }
    if (lease.isEmpty()) {
      return true;
    }
    // In this order, because a driver marks the folder before it launches, and ends after that.
    boolean ended = lease.get().driver().hasEnded(host.self());
    if (disk.status(new Path(folder, DETACHED)).isEmpty()) {
      return ended || isSilent(folder, SILENCE);
    }
    return isSilent(
        folder,
        journal.receipt(lease.get().loadId()).isPresent() ? COMMITTED_SILENCE : DETACHED_SILENCE);
  }

  public boolean isSilent(Path folder, Duration time) throws IOException {
    if (disk.status(leaseFile(folder)).filter(lease -> isRecent(lease, time)).isPresent()) {
      return false;
    }
    return TableFolder.files(disk, folder, name -> false).values().stream()
        .noneMatch(file -> isRecent(file, time));
  }

  private boolean isRecent(FileStatus file, Duration time) {
    return !host.isOlder(file.getModificationTime(), time);
  }

  private String outpostName(String id) {
    return table.format().folder() + "-" + id;
  }

  private static Path leaseFile(Path folder) {
    return Storage.child(folder.getParent(), folder.getName() + LEASE);
  }

  private static IOException cleared(Path folder) {
    return new IOException(
        "its staging folder "
            + folder
            + " is gone, because the load was cancelled or taken for dead, or the table was dropped");
  }
}

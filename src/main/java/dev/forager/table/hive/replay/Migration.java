package dev.forager.table.hive.replay;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.hive.journal.JournalFormat;
import dev.forager.table.hive.journal.Lease;
import dev.forager.table.hive.journal.StagingArea;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.journal.VersionedJson;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * Makes a table's own folders, and moves a journal of {@link JournalFormat#FIRST} into them.
 *
 * <p>Each step may be repeated, also by several processes at once: put up the fence, end the loads
 * that use the old journal, copy it with its newest entry last, and delete it. No load commits to
 * the new journal before it has caught up, and a late copy can add only files that are out of date.
 */
public final class Migration {

  /** An object store takes no longer than this over a commit that has left its draft. */
  private static final Duration LONGEST_COMMIT = Duration.ofMinutes(10);

  record Fence(String note) {}

  private final TableSite site;
  private final TableSite oldSite;
  private final TableFolder folder;
  private final TableFolder old;
  private final Disk disk;
  private final Path fence;

  public Migration(TableSite site) {
    this.site = site;
    oldSite = site.inFirstFormat();
    folder = site.folder();
    old = oldSite.folder();
    disk = site.disk();
    fence = new Path(old.staging(), StagingArea.FENCE);
  }

  /** Whether the old journal is still the one that counts. */
  public boolean isBehind() throws IOException {
    long newest = oldSite.journal().head().number();
    return newest > 0 && newest > site.journal().head().number();
  }

  public void run(FolderPermissions access, Consumer<String> log) throws IOException {
    boolean fenced = disk.status(fence).isPresent();
    if (fenced && disk.status(folder.own()).isEmpty() && disk.status(fence).isPresent()) {
      throw new IOException(
          "%s, which says what was loaded before, is missing. A copy with * leaves it out. Put it back, or delete %s to begin anew"
              .formatted(folder.own(), old.own()));
    }
    folder.makeOwn(disk, access);
    if (!fenced) {
      putUpFence(access);
    }
    if (disk.names(old.own()).size() > 1 || disk.names(old.staging()).size() > 1) {
      List<Path> stagings = endOldLoads();
      if (isBehind()) {
        copyJournal();
        log.accept("Moved the journal from " + old.own() + " to " + folder.own() + ".");
      }
      clear(stagings, log);
    }
  }

  public void removeFence() throws IOException {
    disk.delete(fence);
    disk.deleteIfEmpty(old.staging());
    disk.deleteIfEmpty(old.own());
  }

  private void putUpFence(FolderPermissions access) throws IOException {
    access.makeFolder(disk, old.own());
    access.makeFolder(disk, old.staging());
    try {
      site.journal()
          .put(
              fence,
              VersionedJson.bytes(
                  new Fence("The journal is in " + folder.format().folder() + ".")));
    } catch (IOException e) {
      // A rival that was quicker may have pruned the draft.
      if (disk.status(fence).isEmpty()) {
        throw e;
      }
    }
    disk.sync(List.of(folder.path(), old.own()));
  }

  /** After this the old journal is settled, and nothing more enters it. */
  private List<Path> endOldLoads() throws IOException {
    StagingArea area = oldSite.stagings();
    List<Path> stagings = area.folders();
    Map<Path, String> running = new HashMap<>();
    for (Path staging : stagings) {
      Optional<Lease> lease = area.leaseIfAny(staging);
      boolean dead = lease.isPresent() && area.isKnownDead(staging);
      if (!dead && !area.isSilent(staging, LONGEST_COMMIT)) {
        lease.ifPresent(found -> running.put(staging, found.loadId()));
      }
      if (!area.revoke(staging, dead ? Duration.ZERO : LONGEST_COMMIT)) {
        throw new IOException(
            "an earlier Forager may be committing to it. Try again in ten minutes");
      }
    }
    new Recovery(oldSite).settle();
    // One that has committed must find its receipt, or it would tell its user that it failed.
    for (Map.Entry<Path, String> load : running.entrySet()) {
      for (int i = 0;
          i < 100
              && oldSite.journal().receipt(load.getValue()).isPresent()
              && disk.status(load.getKey()).isPresent();
          i++) {
        site.host().pause(1);
      }
    }
    return stagings;
  }

  private void copyJournal() throws IOException {
    try {
      copy(old.receipts(), folder.receipts(), name -> true);
      copy(old.checkpoints(), folder.checkpoints(), name -> true);
      copy(old.journal(), folder.journal(), name -> name.endsWith(".done"));
      copy(old.journal(), folder.journal(), name -> name.endsWith(".json"));
    } catch (IOException e) {
      if (isBehind()) {
        throw e;
      }
    }
    if (isBehind()) {
      throw new IOException("an earlier Forager is still loading it. Stop that, and try again");
    }
  }

  private void copy(Path from, Path to, Predicate<String> wanted) throws IOException {
    Set<String> copied = Set.copyOf(disk.names(to));
    for (String name : disk.names(from)) {
      if (wanted.test(name) && !copied.contains(name)) {
        // A done mark is empty, and only its owner may read it.
        Optional<byte[]> content =
            name.endsWith(".done")
                ? Optional.of(new byte[0])
                : disk.read(Storage.child(from, name));
        if (content.isPresent()) {
          site.journal().put(Storage.child(to, name), content.get());
        }
      }
    }
  }

  private void clear(List<Path> stagings, Consumer<String> log) {
    try {
      // Entries go before their done marks, so that none is ever seen pending.
      for (String name : disk.names(old.journal())) {
        if (name.endsWith(".json")) {
          disk.delete(Storage.child(old.journal(), name));
        }
      }
      disk.sync(List.of(old.journal()));
      for (Path part : List.of(old.journal(), old.receipts(), old.checkpoints())) {
        disk.delete(part);
      }
      for (Path staging : stagings) {
        oldSite.stagings().remove(staging);
      }
    } catch (IOException e) {
      // Nothing reads what is left, and the next load tries again.
      log.accept("Could not clear " + old.own() + ": " + StorageFailures.reason(e));
    }
  }
}

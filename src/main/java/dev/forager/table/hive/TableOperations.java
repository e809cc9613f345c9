package dev.forager.table.hive;

import dev.forager.storage.disk.FolderPermissions;
import dev.forager.storage.disk.Store;
import dev.forager.table.Committed;
import dev.forager.table.Staging;
import dev.forager.table.hive.commit.Change;
import dev.forager.table.hive.commit.Committer;
import dev.forager.table.hive.commit.NestedLocations;
import dev.forager.table.hive.journal.Journal;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.Receipt;
import dev.forager.table.hive.journal.Lease;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableShape;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.replay.Migration;
import dev.forager.table.hive.replay.Recovery;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Begins, looks up and settles the changes of one table, in a journal of either format. */
final class TableOperations {
  private final TableSite site;
  private final TableFolder folder;
  private final Journal journal;

  TableOperations(TableSite site) {
    this.site = site;
    folder = site.folder();
    journal = site.journal();
  }

  TableSite site() {
    return site;
  }

  boolean hasJournal() throws IOException {
    return canHaveJournal()
        && (site.disk().status(site.inFirstFormat().folder().journal()).isPresent()
            || site.disk().status(folder.journal()).isPresent());
  }

  private boolean canHaveJournal() {
    return Store.find(folder.path()).isPresent();
  }

  /**
   * Begins a load.
   *
   * @param widest the most permissions that the load's files and folders may have
   */
  Staging stage(
      String loadId, @Nullable TableShape shape, Map<String, String> sessionLocations, int widest)
      throws IOException {
    Store.of(folder.path());
    boolean makesFolder = site.disk().status(folder.path()).isEmpty();
    FolderPermissions access = FolderPermissions.ofFolder(site.disk(), folder.path());
    new Migration(site).run(access, line -> {});
    long settled = new Recovery(site).settled().map(JournalEntry::number).orElse(0L);
    site.stagings().sweep(line -> {});
    Path staging =
        site.stagings()
            .open(
                new Lease(
                    loadId,
                    site.host().self(),
                    shape,
                    settled,
                    access.atMost(widest),
                    sessionLocations,
                    NestedLocations.temporary(site.catalog(), folder.name())));
    return new LeasedStaging(
        staging, site.stagings(), makesFolder && shape == null ? this::removeIfUnused : () -> {});
  }

  Committed stageAndCommit(Change change, TableShape shape, int widest) throws IOException {
    try (Staging staging = stage(change.loadId(), shape, Map.of(), widest)) {
      return new Committer(site).commit(change, new Path(staging.folder()));
    }
  }

  Optional<Committed> committed(String loadId) throws IOException {
    settle();
    return read(table -> table.journal.receipt(loadId).map(Receipt::committed));
  }

  Optional<String> checkpoint(String key) throws IOException {
    return read(table -> table.ownCheckpoint(key));
  }

  private interface Finder<T> {
    Optional<T> in(TableOperations table) throws IOException;
  }

  /** Reads the journal that counts, without a migration, which a preview must not make. */
  private <T> Optional<T> read(Finder<T> lookup) throws IOException {
    if (!canHaveJournal()) {
      return Optional.empty();
    }
    Migration migration = new Migration(site);
    if (migration.isBehind()) {
      // The old journal is whole for as long as the new one is behind it.
      try {
        Optional<T> found = lookup.in(new TableOperations(site.inFirstFormat()));
        if (migration.isBehind()) {
          return found;
        }
      } catch (IOException e) {
        if (migration.isBehind()) {
          throw e;
        }
      }
    }
    return lookup.in(this);
  }

  private Optional<String> ownCheckpoint(String key) throws IOException {
    while (true) {
      Optional<JournalEntry> newest = new Recovery(site).settled();
      String file = newest.isEmpty() ? null : journal.checkpoints(newest.get()).get(key);
      if (file == null) {
        return Optional.empty();
      }
      Optional<String> text =
          journal.checkpointText(file).filter(found -> Journal.checkpointHolds(file, found));
      if (text.isPresent()) {
        return text;
      }
      if (journal.isNewest(newest.orElseThrow())) {
        throw new IOException(
            new Path(folder.checkpoints(), file)
                + ", which says what was loaded before, is missing or damaged");
      }
    }
  }

  /** Returns when no entry is pending, in a journal of either format. */
  void settle() throws IOException {
    if (canHaveJournal()) {
      new Recovery(site.inFirstFormat()).settle();
      new Recovery(site).settle();
    }
  }

  /** As {@link #settle}, without waiting, and with everything cleared that can be. */
  void recover(Consumer<String> log) throws IOException {
    if (!hasJournal()) {
      return;
    }
    new Recovery(site.inFirstFormat()).finish(log);
    new Migration(site).run(FolderPermissions.ofFolder(site.disk(), folder.path()), log);
    new Recovery(site).finish(log);
    site.stagings().sweep(log);
    Optional<JournalEntry> newest = journal.newest();
    if (newest.isPresent()
        && !journal.isPending(newest.get())
        && journal.tookEffect(newest.get())) {
      journal.prune(newest.get());
    }
  }

  /** Undoes the entry that is pending, and gives it. */
  Optional<JournalEntry> abandon(Consumer<String> log) throws IOException {
    if (!canHaveJournal()) {
      return Optional.empty();
    }
    Optional<JournalEntry> old = new Recovery(site.inFirstFormat()).abandon(log);
    return old.isPresent() ? old : new Recovery(site).abandon(log);
  }

  /** A {@code CREATE TABLE AS} that failed leaves no folder. */
  private void removeIfUnused() throws IOException {
    if (journal.head().number() == 0 && site.disk().deleteIfEmpty(folder.staging())) {
      new Migration(site).removeFence();
      for (Path own :
          List.of(
              folder.journal(),
              folder.receipts(),
              folder.checkpoints(),
              folder.own(),
              folder.path())) {
        site.disk().deleteIfEmpty(own);
      }
    }
  }
}

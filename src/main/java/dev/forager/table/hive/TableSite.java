package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import dev.forager.table.hive.JournalEntry.Receipt;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** One table's journal and staging, with the means to begin a load there and to settle one. */
final class TableSite {

  private final Catalog catalog;
  private final Configuration configuration;
  private final Host surroundings;
  private final TableFolder folder;
  private final Journal journal;
  private final StagingArea stagings;

  TableSite(
      TableName name,
      String location,
      Catalog catalog,
      Configuration configuration,
      Host surroundings) {
    this(
        new TableFolder(
            name, new Path(Storage.qualify(location, configuration)), JournalFormat.CURRENT),
        catalog,
        configuration,
        surroundings);
  }

  private TableSite(
      TableFolder folder, Catalog catalog, Configuration configuration, Host surroundings) {
    this.catalog = catalog;
    this.configuration = configuration;
    this.surroundings = surroundings;
    this.folder = folder;
    journal = new Journal(folder, surroundings);
    stagings = new StagingArea(folder, journal, surroundings);
  }

  /** The same table, with the journal and staging that an earlier Forager kept. */
  TableSite inFirstFormat() {
    return new TableSite(
        new TableFolder(folder.name(), folder.path(), JournalFormat.FIRST),
        catalog,
        configuration,
        surroundings);
  }

  Catalog catalog() {
    return catalog;
  }

  Configuration configuration() {
    return configuration;
  }

  Host surroundings() {
    return surroundings;
  }

  Disk disk() {
    return surroundings.disk();
  }

  TableFolder folder() {
    return folder;
  }

  Journal journal() {
    return journal;
  }

  StagingArea stagings() {
    return stagings;
  }

  Path path(String location) {
    return new Path(Storage.qualify(location, configuration));
  }

  boolean isHome(Table table) {
    return table.getSd().isSetLocation() && path(table.getSd().getLocation()).equals(folder.path());
  }

  boolean hasJournal() throws IOException {
    return canHaveJournal()
        && (disk().status(inFirstFormat().folder().journal()).isPresent()
            || disk().status(folder.journal()).isPresent());
  }

  private boolean canHaveJournal() {
    return Store.find(folder.path()).isPresent();
  }

  /** A new table must not take in files that are lying about. */
  void checkVacant() throws IOException {
    if (!TableFolder.visibleFiles(disk(), folder.path()).isEmpty()) {
      throw new ForagerException(
          "Cannot create table %s from a query: its folder %s holds files already. Remove them, or give another LOCATION."
              .formatted(folder.name(), folder.path()));
    }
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
    boolean makesFolder = disk().status(folder.path()).isEmpty();
    FolderPermissions access = FolderPermissions.ofFolder(disk(), folder.path());
    new Migration(this).run(access, line -> {});
    long settled = settled().map(JournalEntry::number).orElse(0L);
    stagings.sweep(line -> {});
    Path staging =
        stagings.open(
            new Lease(
                loadId,
                surroundings.self(),
                shape,
                settled,
                access.atMost(widest),
                sessionLocations,
                NestedLocations.temporary(catalog, folder.name())));
    return new Staging(
        staging, stagings, makesFolder && shape == null ? this::removeIfUnused : () -> {});
  }

  Committed stageAndCommit(Change change, TableShape shape, int widest) throws IOException {
    try (Staging staging = stage(change.loadId(), shape, Map.of(), widest)) {
      return new Committer(this).commit(change, new Path(staging.folder()));
    }
  }

  Optional<Committed> committed(String loadId) throws IOException {
    settle();
    return read(site -> site.journal.receipt(loadId).map(Receipt::committed));
  }

  Optional<String> checkpoint(String key) throws IOException {
    return read(site -> site.ownCheckpoint(key));
  }

  private interface Lookup<T> {
    Optional<T> in(TableSite site) throws IOException;
  }

  /** Reads the journal that counts, without a migration, which a preview must not make. */
  private <T> Optional<T> read(Lookup<T> lookup) throws IOException {
    if (!canHaveJournal()) {
      return Optional.empty();
    }
    Migration migration = new Migration(this);
    if (migration.isBehind()) {
      // The old journal is whole for as long as the new one is behind it.
      try {
        Optional<T> found = lookup.in(inFirstFormat());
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
      Optional<JournalEntry> newest = settled();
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
      new Recovery(inFirstFormat()).settle();
      new Recovery(this).settle();
    }
  }

  /** The newest entry, once it is done. */
  Optional<JournalEntry> settled() throws IOException {
    while (true) {
      new Recovery(this).settle();
      Optional<JournalEntry> newest = journal.newest();
      if (newest.isEmpty() || !journal.isPending(newest.get())) {
        return newest;
      }
    }
  }

  /** As {@link #settle}, without waiting, and with everything cleared that can be. */
  void recover(Consumer<String> log) throws IOException {
    if (!hasJournal()) {
      return;
    }
    new Recovery(inFirstFormat()).finish(log);
    new Migration(this).run(FolderPermissions.ofFolder(disk(), folder.path()), log);
    new Recovery(this).finish(log);
    stagings.sweep(log);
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
    Optional<JournalEntry> old = new Recovery(inFirstFormat()).abandon(log);
    return old.isPresent() ? old : new Recovery(this).abandon(log);
  }

  /** A {@code CREATE TABLE AS} that failed leaves no folder. */
  private void removeIfUnused() throws IOException {
    if (journal.head().number() == 0 && disk().deleteIfEmpty(folder.staging())) {
      new Migration(this).removeFence();
      for (Path own :
          List.of(
              folder.journal(),
              folder.receipts(),
              folder.checkpoints(),
              folder.own(),
              folder.path())) {
        disk().deleteIfEmpty(own);
      }
    }
  }
}

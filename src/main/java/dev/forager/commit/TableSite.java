package dev.forager.commit;

import dev.forager.catalog.Catalog;
import dev.forager.commit.Entry.Receipt;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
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
  private static final int PARTITIONS_PER_PATIENCE = 300;

  private final Catalog catalog;
  private final Configuration configuration;
  private final Surroundings surroundings;
  private final TableFolder folder;
  private final Journal journal;
  private final StagingArea stagings;

  TableSite(
      TableName name,
      String location,
      Catalog catalog,
      Configuration configuration,
      Surroundings surroundings) {
    this.catalog = catalog;
    this.configuration = configuration;
    this.surroundings = surroundings;
    folder = new TableFolder(name, path(location));
    journal = new Journal(folder, surroundings);
    stagings = new StagingArea(folder, journal, surroundings);
  }

  Catalog catalog() {
    return catalog;
  }

  Configuration configuration() {
    return configuration;
  }

  Surroundings surroundings() {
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
    return canHaveJournal() && disk().status(folder.journal()).isPresent();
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
    Access access = Access.ofFolder(disk(), folder.path());
    long settled = settled().map(Entry::number).orElse(0L);
    for (Path own : ownFolders()) {
      access.makeFolder(disk(), own);
    }
    disk().sync(List.of(folder.path(), folder.own()));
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
                List.of()));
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
    return canHaveJournal() ? journal.receipt(loadId).map(Receipt::committed) : Optional.empty();
  }

  Optional<String> checkpoint(String key) throws IOException {
    while (canHaveJournal()) {
      Optional<Entry> newest = settled();
      String file = newest.isEmpty() ? null : journal.checkpoints(newest.get()).get(key);
      if (file == null) {
        break;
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
    return Optional.empty();
  }

  /** Returns when no entry is pending. A fresh one is first left to its author for a while. */
  void settle() throws IOException {
    for (Optional<Entry> pending = pending(); pending.isPresent(); pending = pending()) {
      Entry entry = pending.get();
      awaitAuthor(entry);
      if (journal.isPending(entry)) {
        finishAnothers(entry, line -> {});
        stagings.sweep(line -> {});
      }
    }
  }

  /** Two who replay at once do no harm, but they trip over each other in the metastore. */
  private void awaitAuthor(Entry entry) throws IOException {
    if (stagings.isKnownDead(new Path(folder.staging(), entry.staging()))) {
      return;
    }
    int shares = 1 + entry.slots().size() / PARTITIONS_PER_PATIENCE;
    Duration allowed = surroundings.patience().multipliedBy(shares);
    long written = Instant.parse(entry.time()).toEpochMilli();
    // The count ends the wait even if the author's clock is ahead.
    for (int i = 0;
        i < 100 * shares && !surroundings.isOlder(written, allowed) && journal.isPending(entry);
        i++) {
      surroundings.pause(1);
    }
  }

  /** The newest entry, once it is done. */
  Optional<Entry> settled() throws IOException {
    while (true) {
      settle();
      Optional<Entry> newest = journal.newest();
      if (newest.isEmpty() || !journal.isPending(newest.get())) {
        return newest;
      }
    }
  }

  /** As {@link #settle}, without waiting, and with everything cleared that can be. */
  void recover(Consumer<String> log) throws IOException {
    for (Optional<Entry> pending = pending(); pending.isPresent(); pending = pending()) {
      finishAnothers(pending.get(), log);
    }
    if (canHaveJournal()) {
      stagings.sweep(log);
      Optional<Entry> newest = journal.newest();
      if (newest.isPresent() && !journal.isPending(newest.get())) {
        journal.prune(newest.get());
      }
    }
  }

  private Optional<Entry> pending() throws IOException {
    return canHaveJournal() ? journal.pending() : Optional.empty();
  }

  private void finishAnothers(Entry entry, Consumer<String> log) {
    String load = "load " + Printable.of(entry.loadId()) + " of " + entry.time();
    log.accept(
        new Replay(this, entry)
            .run()
            .map(reason -> "Undid " + load + ": " + reason)
            .orElse("Finished " + load + ", which was committed and then interrupted."));
  }

  /** A {@code CREATE TABLE AS} that failed leaves no folder. */
  private void removeIfUnused() throws IOException {
    if (journal.head().number() == 0 && disk().deleteIfEmpty(folder.staging())) {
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

  private List<Path> ownFolders() {
    return List.of(
        folder.own(), folder.journal(), folder.receipts(), folder.checkpoints(), folder.staging());
  }
}

package dev.forager.commit;

import dev.forager.catalog.Catalog;
import dev.forager.commit.Entry.Receipt;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** One table's journal and staging, and the protocol over them: stage, commit, settle. */
final class TableSite {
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
                sessionLocations));
    return new Staging(
        staging, stagings, makesFolder && shape == null ? this::removeIfUnused : () -> {});
  }

  Committed stageAndCommit(Change change, TableShape shape, int widest) throws IOException {
    try (Staging staging = stage(change.loadId(), shape, Map.of(), widest)) {
      return commit(change, new Path(staging.folder()));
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

  /** Commits the change, or finds that its load is committed already. */
  Committed commit(Change change, Path staging) throws IOException {
    Planner planner = null;
    while (true) {
      Optional<Entry> previous = settled();
      // After the above, because a receipt is written before its entry's done mark.
      Optional<Receipt> receipt = journal.receipt(change.loadId());
      if (receipt.isPresent()) {
        return receipt.get().committed();
      }
      Entry entry;
      Path draft;
      try {
        planner = planner == null ? new Planner(this, change, staging) : planner;
        entry = planner.plan(previous);
        draft = stagings.draft(staging, entry);
      } catch (IOException | ForagerException e) {
        // A twin of this commit may have taken the files, or a rival changed what was being read.
        if (journal.head().number() != previous.map(Entry::number).orElse(0L)) {
          continue;
        }
        throw e;
      }
      if (append(entry, draft)) {
        Optional<Committed> committed = finishOwn(entry);
        if (committed.isPresent()) {
          return committed.get();
        }
      }
    }
  }

  /** False if a rival's entry took the number. */
  private boolean append(Entry entry, Path draft) throws IOException {
    try {
      return journal.append(entry, draft);
    } catch (IOException e) {
      // The call may have taken effect, or yet do so. Without its draft it no longer can.
      try {
        if (Store.of(draft).renamesAtomically()) {
          disk().delete(draft);
        }
        if (journal.head().number() >= entry.number()) {
          return journal.endsWith(entry);
        }
        if (!Store.of(draft).renamesAtomically()) {
          throw e;
        }
      } catch (IOException unknown) {
        throw unknownOutcome(entry, e);
      }
      throw e;
    }
  }

  /** Empty if the entry turned out not to count, so that the change must be planned again. */
  private Optional<Committed> finishOwn(Entry entry) {
    Optional<String> voided = new Replay(this, entry).run();
    if (voided.isPresent()) {
      throw new Refusals(folder.name()).because(voided.get() + " Nothing was changed.");
    }
    Optional<Receipt> receipt;
    try {
      receipt = journal.receipt(entry.loadId());
    } catch (IOException e) {
      throw unknownOutcome(entry, e);
    }
    if (receipt.isPresent() && receipt.get().number() == entry.number()) {
      try {
        journal.prune(entry);
      } catch (IOException e) {
        // The load has landed, and must not be reported as failed. The next one prunes.
      }
    }
    return receipt.map(Receipt::committed);
  }

  /** Returns when no entry is pending. A fresh one is first left to its author for a while. */
  void settle() throws IOException {
    for (Optional<Entry> pending = pending(); pending.isPresent(); pending = pending()) {
      Entry entry = pending.get();
      long written = Instant.parse(entry.time()).toEpochMilli();
      for (int i = 0;
          i < 100
              && !surroundings.isOlder(written, surroundings.patience())
              && journal.isPending(entry);
          i++) {
        surroundings.pause(1);
      }
      if (journal.isPending(entry)) {
        finishAnothers(entry, line -> {});
        stagings.sweep(line -> {});
      }
    }
  }

  /** The newest entry, once it is done. */
  private Optional<Entry> settled() throws IOException {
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

  private ForagerException unknownOutcome(Entry entry, IOException cause) {
    return new ForagerException(
        """
        Cannot tell whether load %s of %s was committed: %s
        It is all or nothing. Run `forager recover %s` and look at the table, or retry under the \
        same --runId."""
            .formatted(
                Printable.of(entry.loadId()), folder.name(), Failure.reason(cause), folder.name()),
        cause);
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

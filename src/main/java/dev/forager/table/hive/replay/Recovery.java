package dev.forager.table.hive.replay;

import dev.forager.error.Printable;
import dev.forager.storage.disk.Host;
import dev.forager.table.hive.journal.Journal;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.TableSite;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/** Deals with an entry that its author has left pending. */
public final class Recovery {
  private static final int PARTITIONS_PER_PATIENCE = 300;

  private final TableSite site;
  private final Journal journal;

  public Recovery(TableSite site) {
    this.site = site;
    journal = site.journal();
  }

  /** Returns when no entry is pending. A fresh one is first left to its author for a while. */
  public void settle() throws IOException {
    for (Optional<JournalEntry> pending = journal.pending();
        pending.isPresent();
        pending = journal.pending()) {
      JournalEntry entry = pending.get();
      awaitAuthor(entry);
      if (journal.isPending(entry)) {
        replay(entry, line -> {});
        site.stagings().sweep(line -> {});
      }
    }
  }

  /** As {@link #settle}, without waiting. */
  public void finish(Consumer<String> log) throws IOException {
    for (Optional<JournalEntry> pending = journal.pending();
        pending.isPresent();
        pending = journal.pending()) {
      replay(pending.get(), log);
    }
  }

  /** Gives the entry, if there was one and it is undone now. */
  public Optional<JournalEntry> abandon(Consumer<String> log) throws IOException {
    JournalEntry entry = journal.pending().orElse(null);
    if (entry == null) {
      return Optional.empty();
    }
    new AuthorRights(site, entry).check();
    if (!new Rollback(site, entry, log).run()) {
      log.accept("Finished " + describe(entry) + ", which had already landed whole.");
      return Optional.empty();
    }
    log.accept("Abandoned " + describe(entry) + ". It can be run again.");
    return Optional.of(entry);
  }

  /** Two who replay at once do no harm, but they trip over each other in the metastore. */
  private void awaitAuthor(JournalEntry entry) throws IOException {
    if (site.stagings().isKnownDead(new Path(site.folder().staging(), entry.staging()))) {
      return;
    }
    Host host = site.host();
    int shares = 1 + entry.slots().size() / PARTITIONS_PER_PATIENCE;
    Duration allowed = host.patience().multipliedBy(shares);
    long written = Instant.parse(entry.time()).toEpochMilli();
    // The count ends the wait even if the author's clock is ahead.
    for (int i = 0;
        i < 100 * shares && !host.isOlder(written, allowed) && journal.isPending(entry);
        i++) {
      host.pause(1);
    }
  }

  private void replay(JournalEntry entry, Consumer<String> log) throws IOException {
    new AuthorRights(site, entry).check();
    log.accept(
        new Replay(site, entry)
            .run()
            .map(reason -> "Undid " + describe(entry) + ": " + reason)
            .orElse("Finished " + describe(entry) + ", which was committed and then interrupted."));
  }

  private static String describe(JournalEntry entry) {
    return Printable.of("load " + entry.loadId() + " of " + entry.time());
  }

  /** The newest entry, once it is done. */
  public Optional<JournalEntry> settled() throws IOException {
    while (true) {
      settle();
      Optional<JournalEntry> newest = journal.newest();
      if (newest.isEmpty() || !journal.isPending(newest.get())) {
        return newest;
      }
    }
  }
}

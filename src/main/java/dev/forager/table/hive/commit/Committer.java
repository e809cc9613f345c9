package dev.forager.table.hive.commit;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.storage.disk.Store;
import dev.forager.table.Committed;
import dev.forager.table.hive.journal.Journal;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.Receipt;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import dev.forager.table.hive.replay.InDoubtException;
import dev.forager.table.hive.replay.Recovery;
import dev.forager.table.hive.replay.Replay;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Gets a change into the journal, against any rivals, and then carries it out. */
public final class Committer {
  private final TableSite site;
  private final TableFolder folder;
  private final Journal journal;

  public Committer(TableSite site) {
    this.site = site;
    folder = site.folder();
    journal = site.journal();
  }

  /** Commits the change, or finds that its load is committed already. */
  public Committed commit(Change change, Path staging) throws IOException {
    EntryPlanner planner = null;
    while (true) {
      Optional<JournalEntry> previous = new Recovery(site).settled();
      // After the above, because a receipt is written before its entry's done mark.
      Optional<Receipt> receipt = journal.receipt(change.loadId());
      if (receipt.isPresent()) {
        return receipt.get().committed();
      }
      JournalEntry entry;
      Path draft;
      try {
        planner = planner == null ? new EntryPlanner(site, change, staging) : planner;
        entry = planner.plan(previous);
        draft = site.stagings().draft(staging, entry);
      } catch (IOException | ForagerException e) {
        // A twin of this commit may have taken the files, or a rival changed what was being read.
        if (journal.head().number() != previous.map(JournalEntry::number).orElse(0L)) {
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
  private boolean append(JournalEntry entry, Path draft) throws IOException {
    try {
      return journal.append(entry, draft);
    } catch (IOException e) {
      // The call may have taken effect, or yet do so. Without its draft it no longer can.
      try {
        if (Store.of(draft).renamesAtomically()) {
          site.disk().delete(draft);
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
  private Optional<Committed> finishOwn(JournalEntry entry) {
    Optional<String> voided = new Replay(site, entry).run();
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

  private ForagerException unknownOutcome(JournalEntry entry, IOException cause) {
    if (folder.isExport()) {
      return new InDoubtException(
          "Cannot tell whether the export to %s was committed: %s\nRun the statement again."
              .formatted(folder.name(), StorageFailures.reason(cause)),
          cause);
    }
    return new InDoubtException(
        """
        Cannot tell whether load %s of %s was committed: %s
        It is all or nothing. Run `forager recover %s` and look at the table, or retry under the \
        same --runId.\
        """
            .formatted(
                Printable.of(entry.loadId()),
                folder.name(),
                StorageFailures.reason(cause),
                folder.name()),
        cause);
  }
}

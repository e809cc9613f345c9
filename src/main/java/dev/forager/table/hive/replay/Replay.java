package dev.forager.table.hive.replay;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.storage.disk.StorageFailures;
import dev.forager.table.hive.journal.Journal;
import dev.forager.table.hive.journal.JournalEntry;
import dev.forager.table.hive.journal.JournalEntry.PartitionSlot;
import dev.forager.table.hive.journal.JournalEntry.Registration;
import dev.forager.table.hive.journal.TableSite;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a pending entry. Its author does that, and so does anyone who finds it unfinished.
 */
public final class Replay {
  /** A try fails when a rival replayer is a step ahead, or when a server is away for a moment. */
  private static final int TRIES = 5;

  private final TableSite site;
  private final Journal journal;
  private final JournalEntry entry;
  private final @Nullable Registrar registrar;

  public Replay(TableSite site, JournalEntry entry) {
    this.site = site;
    this.entry = entry;
    journal = site.journal();
    Registration table = entry.table();
    registrar = table == null ? null : new Registrar(site, entry, table);
  }

  /** Returns once the entry is done; with the reason, if this call found that it must be void. */
  public Optional<String> run() {
    for (int tries = 1; ; tries++) {
      try {
        site.host().pause(5 * (tries - 1));
        Optional<String> voided =
            journal.isPending(entry) ? carryOut(tries == TRIES) : Optional.empty();
        if (registrar != null) {
          registrar.undoLateWrites();
        }
        return voided;
      } catch (IOException | ForagerException e) {
        if (tries == TRIES) {
          throw unfinished(e);
        }
      }
    }
  }

  private Optional<String> carryOut(boolean lastTry) throws IOException {
    journal.checkNotAbandoned(entry);
    FileMover mover = new FileMover(site.disk(), site.folder(), entry);
    Optional<String> voided = registrar == null ? Optional.empty() : registrar.createTable(lastTry);
    for (PartitionSlot slot : entry.slots()) {
      if (voided.isEmpty()) {
        voided = new InpathMover(site.disk(), site.folder(), slot).take();
      }
    }
    if (voided.isEmpty()) {
      if (registrar != null) {
        registrar.prepare();
      }
      if (journal.isPending(entry)) {
        mover.run();
      }
      if (registrar != null) {
        registrar.register(entry.slots());
        registrar.undoLateWrites();
      }
    }
    // The table may have been dropped and made anew, with another entry at this number.
    if (journal.isPending(entry) && journal.endsWith(entry)) {
      if (voided.isEmpty()) {
        journal.writeReceipt(entry);
        mover.finish();
      } else {
        journal.checkNotAbandoned(entry);
      }
      journal.markDone(entry);
    }
    return voided;
  }

  private ForagerException unfinished(Exception cause) {
    if (site.folder().isExport()) {
      return new InDoubtException(
          """
          Cannot finish the export to %s: %s
          The folder may hold both old and new files. Once the cause is gone, run the statement again. \
          If the cause cannot be removed, first delete %s, and with it the files that wait there.\
          """
              .formatted(
                  site.folder().name(),
                  StorageFailures.reason(cause),
                  Printable.of(site.folder().own().toString())),
          cause);
    }
    return new InDoubtException(
        """
        Cannot finish load %s of %s: %s
        The load is committed, and its files are kept. Once the cause is gone, `forager recover %s` \
        or the next statement on the table finishes it. Do not repeat an append, except under the \
        same --runId. If the cause cannot be removed, `forager recover --abandon %s` undoes the load.\
        """
            .formatted(
                Printable.of(entry.loadId()),
                site.folder().name(),
                StorageFailures.reason(cause),
                site.folder().name(),
                site.folder().name()),
        cause);
  }
}
